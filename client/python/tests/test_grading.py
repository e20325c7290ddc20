"""`cupmachine grade` on Python submissions."""

import contextlib
import csv
import os
import socket
import time
from pathlib import Path

import course
from offline import Offline

CURIOUS_BOT = """
import os, socket, subprocess
subprocess.Popen(["sleep", "900"], start_new_session=True)
def best_move(state):
    assert not os.path.exists({folder!r}), "it sees the other submissions"
    assert "SECRET" not in os.environ, "it sees the lecturer's variables"
    assert socket.socket().connect_ex(("127.0.0.1", {port})), "it has a network"
    return state.available_moves()[0]
"""


def processes_with(variable: str) -> list[str]:
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if variable.encode() in (process / "environ").read_bytes():
                found.append((process / "cmdline").read_text())
    return found


class Grading(Offline):
    def assert_no_bot_runs(self) -> None:
        """Every bot inherits the PATH, to which `grade` below adds this test's folder."""
        deadline = time.monotonic() + 30
        while left := processes_with(f":{self.folder}\0"):
            self.assertLess(time.monotonic(), deadline, left)
            time.sleep(0.02)

    def grade(self, options: str) -> tuple[dict[str, dict[str, object]], str]:
        path = f"{os.environ['PATH']}:{self.folder}"
        rows, errors = self.cupmachine(f"grade kalah class {options}", PATH=path, SECRET="1")
        return {row["name"]: row for row in rows if not row["reference"]}, errors

    def test_a_mixed_class_gets_a_row_and_a_page_each_and_leaves_no_process(self) -> None:
        course.write(self.folder / "class")
        rows, _ = self.grade("--reference random --references-only --games 2 --seed 1")
        self.assert_no_bot_runs()
        self.assertEqual(len(rows), 40)
        for file in course.SOUND:
            self.assertEqual(rows[file.split("/")[0].removesuffix(".py")]["problem"], "", file)
        for file, (_, saying) in (course.FAULTY | course.BARRED).items():
            row = rows[file.split("/")[0].removesuffix(".py")]
            self.assertIn(saying, str(row["problem"]))
            self.assertEqual("did not play" in str(row["problem"]), file in course.BARRED, row)

        with open(self.folder / "grades/grades.csv", encoding="utf-8") as table:
            names = [row["name"] for row in csv.DictReader(table)]
        self.assertEqual({*names}, {*rows} - {"=cmd"} | {"'=cmd"})
        pages = {page.stem: page.read_text() for page in self.folder.glob("grades/students/*")}
        self.assertEqual(pages.keys(), rows.keys())
        self.assertRegex(pages["crashing"], r"(?s)line 3, in best_move.*ZeroDivision.*Position:")
        self.assertIn("<h1>Zoë &amp; &lt;Jo&gt;</h1>", pages["Zoë & <Jo>"])
        self.assertIn("The bot played", pages["shell0"])

    def test_a_confined_bot_has_no_network_or_files_and_cannot_outlive_the_run(self) -> None:
        self.write("class/plain.py", course.bot("pass"))
        if "NOT confined" in self.grade("--reference random --games 2")[1]:
            self.skipTest("bubblewrap does not work here")
        with socket.create_server(("127.0.0.1", 0)) as listener:
            folder, port = str(self.folder / "class"), listener.getsockname()[1]
            self.write("class/curious.py", CURIOUS_BOT.format(folder=folder, port=port))
            rows, _ = self.grade("--games 2")
        self.assertEqual(rows["curious"]["problem"], "")
        self.assert_no_bot_runs()
