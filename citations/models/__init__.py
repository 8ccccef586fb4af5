from citations.models.citances import Matching, PaperCitance, Source

__all__ = ["Matching", "PaperCitance", "Source"]
