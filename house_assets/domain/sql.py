"""SQL lives in .sql files, in a folder beside the code that runs it."""

from importlib.resources import files


def read_sql(package: str | None, name: str) -> str:
    return files(str(package)).joinpath("sql", f"{name}.sql").read_text(encoding="utf-8")
