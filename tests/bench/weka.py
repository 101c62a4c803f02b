"""Weka's J48 in a running JVM. WEKA_JARS names the folder of its jar files."""

import os
import subprocess
from pathlib import Path


class Weka:
    def __init__(self):
        jars = str(Path(os.environ["WEKA_JARS"]) / "*")
        source = Path(__file__).with_name("J48Peer.java")
        command = ["java", "-Xmx12g", "-XX:+UseSerialGC", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
        self.process = subprocess.Popen(
            [*command, "-cp", jars, source], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, *fields):
        print(*fields, sep="\t", file=self.process.stdin, flush=True)
        lines = []
        while (line := self.process.stdout.readline()) != "END\n":
            if not line:
                raise RuntimeError("Weka stopped")
            lines.append(line)
        return "".join(lines)


def write_arff(path, declared, rows, weights=None):
    """`declared` maps each column's name to its values, or to None if numeric. None in a row is unknown."""
    with open(path, "w") as file:
        print("@relation table", file=file)
        for name, values in declared.items():
            print("@attribute", name, "{" + ",".join(values) + "}" if values else "numeric", file=file)
        print("@data", file=file)
        for place, row in enumerate(rows):
            weight = f",{{{weights[place]}}}" if weights else ""
            print(",".join("?" if cell is None else str(cell) for cell in row) + weight, file=file)
