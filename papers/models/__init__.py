from papers.models.job import Job
from papers.models.paper import Collection, Paper, PaperContent
from papers.models.summary import Summary

__all__ = ["Collection", "Job", "Paper", "PaperContent", "Summary"]
