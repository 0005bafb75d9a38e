"""The shipped fitted parameters."""
