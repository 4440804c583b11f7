"""The family of stories in which people and places gain, lose, pass on and compare things."""
