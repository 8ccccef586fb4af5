"""The paper's comparisons of encoders, features and sentence order, on any corpus."""
