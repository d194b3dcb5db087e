"""Write `openapi.yaml` from the code. A test fails while the two differ."""

from pathlib import Path

from backline_matches.host import connect
from backline_matches.settings import read_settings
from backline_service.api.spec import openapi_yaml
from backline_service.app import create_app

# The app is only described, never run.
UNUSED = dict.fromkeys(["BACKLINE_SECRET_KEY", "BACKLINE_OPERATOR_KEY"], "x" * 32)

if __name__ == "__main__":
    spec = openapi_yaml(create_app(connect(read_settings(UNUSED))))
    (Path(__file__).parent.parent / "openapi.yaml").write_text(spec, encoding="utf-8")
