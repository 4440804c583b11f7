"""Users' own files: bytes to text, text to records, records to problems."""
