"""What citing papers take from a paper: the CL-SciSumm tasks."""
