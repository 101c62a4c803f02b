"""Run the SQL tests in PostgreSQL and MariaDB, each as a throwaway server with no network.

apt-get install postgresql mariadb-server
pip install "psycopg[binary]" pymysql
python tests/sql_servers.py [PYTEST OPTION]...
"""

import os
import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    os.environ["DTREE_DIALECTS"] = "postgresql mysql"
    sys.exit(pytest.main(["-q", "-n0", str(Path(__file__).with_name("test_sql.py")), *sys.argv[1:]]))
