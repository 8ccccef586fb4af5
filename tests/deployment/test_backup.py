"""Backup and restore on the test database. test_faults.py moves a running site."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from papers.jobs import enqueue
from papers.models import Job, Paper
from scisumm_site.accounts.models import AuditEntry, User
from scisumm_site.backup import saving
from tests.factories import make_paper, make_user

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output, stderr=output)
    return output.getvalue()


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.fixture
def move_to_empty_site(settings, tmp_path):
    def move():
        call_command("flush", interactive=False, verbosity=0)
        settings.MEDIA_ROOT = tmp_path / "new"

    settings.MEDIA_ROOT = tmp_path / "old"
    return move


@pytest.fixture
def paper(move_to_empty_site):
    paper = make_paper(make_user("owner"), title='Ünïcode 🌳, "quotes"\nand \\u0000 spelt out')
    paper.shared_with.add(make_user("colleague"))
    enqueue("test", {"nested": [1.1, None]}, owner=paper.owner, label="=1+1", paper=paper)
    return paper


@pytest.fixture
def backup(paper, tmp_path):
    run("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewritten(backup, change):
    with zipfile.ZipFile(backup) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(members, manifest)
    changed = io.BytesIO()
    with zipfile.ZipFile(changed, "w") as zipped:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            zipped.writestr(name, content)
    return changed.getvalue()


def test_every_row_and_file_comes_back_exactly(paper, backup, move_to_empty_site):
    rows, content = every_row(), Path(paper.original.path).read_bytes()
    move_to_empty_site()
    run("restore", backup)
    assert every_row() == rows
    assert Path(Paper.objects.get().original.path).read_bytes() == content
    assert backup.stat().st_mode & 0o077 == 0


def test_a_deleted_rows_id_is_not_given_again(move_to_empty_site, tmp_path):
    AuditEntry.objects.create()
    deleted_id = AuditEntry.objects.create().pk
    AuditEntry.objects.filter(pk=deleted_id).delete()
    run("backup", tmp_path / "backup.zip")
    move_to_empty_site()
    AuditEntry.objects.bulk_create(AuditEntry() for _ in range(5))
    run("restore", tmp_path / "backup.zip")
    assert AuditEntry.objects.create().pk == deleted_id + 1


def test_a_file_deleted_during_the_backup_is_kept(paper, tmp_path, monkeypatch, move_to_empty_site):
    dump_rows = saving.tables.dump_rows

    def delete_then_dump(model):
        Path(paper.original.path).unlink(missing_ok=True)
        return dump_rows(model)

    monkeypatch.setattr(saving.tables, "dump_rows", delete_then_dump)
    run("backup", tmp_path / "backup.zip")
    move_to_empty_site()
    run("restore", tmp_path / "backup.zip")
    assert Path(Paper.objects.get().original.path).exists()


def test_a_file_that_was_already_lost_is_reported(paper, tmp_path):
    Path(paper.original.path).unlink()
    assert f"file of paper {paper.pk} is not on the disk" in run("backup", tmp_path)


def test_a_backup_from_before_a_migration_is_brought_up_to_date(
    paper, tmp_path, move_to_empty_site
):
    call_command("migrate", "sessions", "zero", verbosity=0)
    run("backup", tmp_path / "old.zip")
    call_command("migrate", "sessions", verbosity=0)
    rows = every_row()
    move_to_empty_site()
    run("restore", tmp_path / "old.zip")
    assert every_row() == rows


def test_text_that_only_sqlite_can_hold_does_not_stop_a_move(backup, move_to_empty_site):
    def add_nul(members, manifest):
        name = "tables/papers_job.jsonl"
        members[name] = members[name].replace(b"=1+1", rb"a\u0000b")

    move_to_empty_site()
    backup.write_bytes(rewritten(backup, add_nul))
    output = run("restore", backup)
    is_postgresql = connection.vendor == "postgresql"
    assert Job.objects.get().label == ("a\ufffdb" if is_postgresql else "a\0b")
    assert ("U+FFFD" in output) == is_postgresql


def test_nothing_is_ever_overwritten(backup):
    rows, content = every_row(), backup.read_bytes()
    with pytest.raises(CommandError, match="already has data"):
        run("restore", backup)
    with pytest.raises(CommandError, match="already exists"):
        run("backup", backup)
    assert (every_row(), backup.read_bytes()) == (rows, content)


def drop_a_file(members, manifest):
    del members["files/" + manifest["files"][0]]


def drop_rows(members, manifest):
    members["tables/papers_job.jsonl"] = b""


def drop_parents(members, manifest):
    members["tables/accounts_user.jsonl"] = b""
    manifest["tables"]["accounts_user"]["rows"] = 0


def lead_outside(members, manifest):
    members["files/../outside"] = b""
    manifest["files"].append("../outside")


def test_a_damaged_or_newer_backup_changes_nothing(backup, move_to_empty_site, tmp_path):
    whole = backup.read_bytes()
    with zipfile.ZipFile(backup) as zipped:
        inside = zipped.getinfo("tables/papers_papercontent.jsonl").header_offset + 200
    cases = [
        (b"", "damaged"),
        (whole[:-100], "damaged"),
        (whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :], "damaged"),
    ]
    for change, reason in [
        (drop_a_file, "damaged"),
        (drop_rows, "papers_job has 0 rows"),
        (drop_parents, "refused a link"),
        (lead_outside, "leads out"),
        (lambda _, manifest: manifest.update(format=2), "newer"),
        (lambda _, manifest: manifest["migrations"].append(["papers", "9999_later"]), "newer"),
    ]:
        cases.append((rewritten(backup, change), reason))

    move_to_empty_site()
    for content, reason in cases:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=reason):
            run("restore", backup)
        assert not User.objects.exists()
        assert {path.name for path in tmp_path.iterdir()} == {"old", "backup.zip"}
