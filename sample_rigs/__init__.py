"""Sample rigs, and the script that builds them."""
