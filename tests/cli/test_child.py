from backline_cli.local import child as local_child
from backline_cli.local.child import Child


def test_its_log_is_rotated_and_keeps_the_newest_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(local_child, "MAX_LOG_BYTES", 1000)
    monkeypatch.setattr(local_child, "_DRAIN_SECONDS", 60)
    log = tmp_path / "serve.log"
    log.write_text("An earlier run's line\n" * 100)

    child = Child(["/bin/sh", "-c", r"seq 1500; printf '100%% \377' >&2"], log)
    child.process.wait()
    child.stop()

    files = sorted(tmp_path.iterdir(), reverse=True)
    assert [file.name for file in files] == ["serve.log.2", "serve.log.1", "serve.log"]
    assert max(file.stat().st_size for file in files) <= 1000
    *numbers, last = "".join(file.read_text() for file in files).splitlines()
    assert numbers == [str(number) for number in range(int(numbers[0]), 1501)]
    assert last == "100% \ufffd"
