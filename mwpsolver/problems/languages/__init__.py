"""How English and Chinese write numbers, clock times and sentences."""
