"""Language tools that every app may use: ROUGE, TextRank, word vectors, a sentence encoder."""
