"""The lock that lets two simulators share a data folder."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from host_sim.sim.board import SimBoard


def test_simulators_on_one_folder_write_in_turn(tmp_path):
    counter = tmp_path / "counter"
    counter.write_text("0")

    def count():
        before = int(counter.read_text())
        time.sleep(0.01)
        counter.write_text(str(before + 1))

    boards = [SimBoard(path) for path in (tmp_path, tmp_path / "saves" / "..")] * 2
    with ThreadPoolExecutor(len(boards)) as pool:
        list(pool.map(lambda board: board.locked(count), boards))
    assert counter.read_text() == "4"


def test_many_data_folders_leave_only_a_few_lock_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for number in range(100):
        SimBoard(tmp_path / "data" / str(number)).locked(int)
    assert len(list(tmp_path.glob("*.lock"))) <= 16
