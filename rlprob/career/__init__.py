"""What many matches say: sessions, trends, trust, the report and the rating."""
