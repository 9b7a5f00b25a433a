"""Finding a server that holds no lock."""

import os
from pathlib import Path

from tabletui.saves.home import Home
from tabletui.server.machine import folder_lock


def test_a_worker_is_found_though_its_other_files_close_as_they_are_listed(tmp_path, monkeypatch):
    home, proc = Home.find({"TABLETUI_HOME": str(tmp_path)}), tmp_path / "proc"
    (proc / "7" / "fd").mkdir(parents=True)
    (proc / "7" / "comm").write_text("tabletui-worker\n")
    (proc / "7" / "status").write_text("Pid: 7\nPPid: 7\n")
    (proc / "7" / "cmdline").write_text("python")
    for number in range(9):
        (proc / "7" / "fd" / str(number)).symlink_to(home.store.resolve())
    closing = [True, True]

    def readlink(path, real=os.readlink):
        if "fd" in Path(path).parts and closing and closing.pop():
            raise FileNotFoundError
        return real(path)

    monkeypatch.setattr(folder_lock, "PROC", proc)
    monkeypatch.setattr(os, "readlink", readlink)
    assert folder_lock.is_served(home)
