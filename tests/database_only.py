"""A pytest plugin that keeps the tests worth repeating on a second database."""

DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_collection_modifyitems(config, items):
    repeated, left_out = [], []
    for item in items:
        fixtures = set(item.fixturenames)
        uses_database = item.get_closest_marker("django_db") or fixtures & DATABASE_FIXTURES
        (repeated if uses_database and "browser" not in fixtures else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = repeated
