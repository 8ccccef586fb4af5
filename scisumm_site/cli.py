"""The `scisumm` command. Every subcommand is a management command, so `manage.py` has it too."""

import io
import os
import signal
import sys

from django.core.management import execute_from_command_line, load_command_class

from papers.errors import InputError
from papers.version import VERSION

# These run without Django's start-up, so they need no data folder and start fast.
APPS_OF_OFFLINE_COMMANDS = {
    "parse": "papers",
    "fetch": "papers",
    "summarize": "summarizer",
    "train": "summarizer",
    "experiment": "summarizer",
    "citations": "citations",
    "agreement": "evaluation",
}

USAGE = """\
usage: scisumm COMMAND [OPTIONS]

The site
  serve        start the web server and a worker
  backup       save the database and the uploaded files
  restore      load a backup

On files, with no database or server
  parse        read papers into sections and sentences
  fetch        download open-access papers
  summarize    choose a paper's highlights
  train        train a highlights model
  experiment   compare highlights models
  citations    run, score and train the CL-SciSumm systems
  agreement    measure raters' agreement in a table of ratings

`scisumm COMMAND --help` lists a command's options. Django's own commands work too.
"""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Papers hold more than a locale may.
    arguments = sys.argv[1:]
    if not arguments or arguments in (["-h"], ["--help"], ["help"]):
        print(USAGE, end="")
    elif arguments == ["--version"]:
        print(VERSION)
    else:
        try:
            _run(arguments)
        except InputError as error:  # From the settings, before any command has begun.
            sys.exit(str(error))
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            # The reader (`| head`) left; keep Python's last flush from failing again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(128 + signal.SIGPIPE)


def _run(arguments: list[str]) -> None:
    name = arguments[0]
    if app := APPS_OF_OFFLINE_COMMANDS.get(name):
        load_command_class(app, name).run_from_argv(["scisumm", *arguments])
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scisumm_site.settings")
        execute_from_command_line(["scisumm", *arguments])
