"""Real databases for exported SQL. PostgreSQL and MariaDB are throwaway servers on a private socket."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time as clock
from contextlib import closing, contextmanager
from datetime import date, time, timedelta
from pathlib import Path

TYPES = {
    "sqlite": {"double": "REAL", "interval": "REAL"},
    "duckdb": {},
    "postgresql": {"double": "DOUBLE PRECISION"},
    "mysql": {"text": "VARCHAR(200)", "timestamp": "DATETIME(6)", "interval": "TIME(6)"},
}


class Database:
    def __init__(self, dialect, connection):
        self.dialect, self.connection = dialect, connection

    def run(self, query):
        # A cursor of DuckDB's is a new connection, with temporary tables of its own.
        cursor = self.connection if self.dialect == "duckdb" else self.connection.cursor()
        cursor.execute(query)
        self.names = [column[0] for column in cursor.description or ()]
        return [tuple(row) for row in cursor.fetchall()] if self.names else []

    def quoted(self, name):
        quote = "`" if self.dialect == "mysql" else '"'
        return quote + name.replace(quote, quote * 2) + quote

    def held(self, cell):
        """SQLite holds dates and times as text, and durations as seconds."""
        if self.dialect == "sqlite" and isinstance(cell, timedelta):
            return cell.total_seconds()
        return str(cell) if self.dialect == "sqlite" and isinstance(cell, date | time) else cell

    def load(self, types, rows, table="data"):
        """Make `table` anew from dicts, with columns of these `types` and one for the row's number."""
        types, rows = types | {"row": "integer"}, [row | {"row": number} for number, row in enumerate(rows)]
        columns = (
            f"{self.quoted(name)} {TYPES[self.dialect].get(kind, kind)}" for name, kind in types.items()
        )
        self.run(f"DROP TABLE IF EXISTS {self.quoted(table)}")
        self.run(f"CREATE TABLE {self.quoted(table)} ({', '.join(columns)})")
        marks = ", ".join(["?" if self.dialect in ("sqlite", "duckdb") else "%s"] * len(types))
        for start in range(0, len(rows), 500):
            part = rows[start : start + 500]
            self.connection.cursor().execute(
                f"INSERT INTO {self.quoted(table)} VALUES {', '.join([f'({marks})'] * len(part))}",
                [self.held(row[name]) for row in part for name in types],
            )

    def results(self, tree, table="data", **options):
        """The rows of the tree's query, in the table's order."""
        found = self.run(tree.export("sql", dialect=self.dialect, table=table, **options))
        return sorted(found, key=lambda row: row[self.names.index("row")])

    def answers(self, tree, table="data"):
        """For each row, the prediction, its probability if it is a class, and the leaf."""
        return [row[: 2 if tree.regresses else 3] for row in self.results(tree, table)]


def program(name):
    """Where `name` is: on the PATH, or where Debian keeps it."""
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    found = shutil.which(name, path=os.pathsep.join(folders))
    if not found:
        raise SystemExit(f"{name} is not installed; Debian has it in postgresql or mariadb-server")
    return found


@contextmanager
def server(prepare, serve, connect):
    """A connection to a new server. Each argument is a function of its folder."""
    # Neither server runs as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="dtree-sql-") as folder, tempfile.TemporaryFile("w+") as log:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder, "stdout": log, "stderr": log}
        process = subprocess.run(prepare(folder), **options).returncode == 0 and subprocess.Popen(
            serve(folder), **options
        )
        try:
            deadline = clock.monotonic() + 60
            while process and process.poll() is None and clock.monotonic() < deadline:
                if connection := connect(folder):
                    with closing(connection):
                        yield connection
                    return
                clock.sleep(0.2)
            log.seek(0)
            raise RuntimeError(f"the server did not start:\n{log.read()}")
        finally:
            if process:
                process.terminate()
                process.wait()


def postgresql():
    import psycopg

    def connect(folder):
        try:
            return psycopg.connect(host=folder, port=5432, user="dtree", dbname="postgres", autocommit=True)
        except psycopg.OperationalError:
            return None

    return server(
        lambda at: [
            program("initdb"),
            "-D",
            f"{at}/data",
            "-U",
            "dtree",
            "-E",
            "UTF8",
            "--locale=C",
            "--no-sync",
        ],
        lambda at: [program("postgres"), "-D", f"{at}/data", "-k", at, "-p", "5432", "-h", "", "-F"],
        connect,
    )


def mariadb():
    import pymysql

    def connect(folder):
        try:
            connection = pymysql.connect(unix_socket=f"{folder}/socket", user="root", autocommit=True)
        except pymysql.OperationalError:
            return None
        connection.cursor().execute("CREATE DATABASE dtree CHARACTER SET utf8mb4")
        connection.select_db("dtree")
        return connection

    def line(name, folder, *options):
        return [program(name), "--no-defaults", f"--datadir={folder}/data", *options]

    return server(
        lambda at: line(
            "mariadb-install-db", at, "--auth-root-authentication-method=normal", "--skip-test-db"
        ),
        lambda at: line("mariadbd", at, f"--socket={at}/socket", "--skip-networking"),
        connect,
    )


def duck():
    import duckdb

    return closing(duckdb.connect())


@contextmanager
def opened(dialect):
    start = {"sqlite": lambda: closing(sqlite3.connect(":memory:")), "duckdb": duck}
    with (start | {"postgresql": postgresql, "mysql": mariadb})[dialect]() as connection:
        yield Database(dialect, connection)
