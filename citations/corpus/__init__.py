"""Read and write the files of CL-SciSumm."""

from citations.corpus.citances import CitanceFile, read_citances
from citations.corpus.gold import topic_files, write_topic
from citations.corpus.topics import read_topic, topic_folders

__all__ = [
    "CitanceFile",
    "read_citances",
    "read_topic",
    "topic_files",
    "topic_folders",
    "write_topic",
]
