"""What is known of each player before a match, and how it is looked up."""
