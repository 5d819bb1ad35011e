"""What Kifuda says: messages as codes, their phrases in both languages, and refusals."""
