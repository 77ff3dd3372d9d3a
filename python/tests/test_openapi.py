import json
import subprocess
import urllib.request

from openapi_spec_validator import validate
from test_built_in import BINARY


def test_the_servers_description_is_valid_openapi():
    with subprocess.Popen(
        [BINARY, "serve", "--port", "0", "--json", "--quiet"], stdout=subprocess.PIPE
    ) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{url}api/openapi.json", timeout=30) as answer:
                validate(json.load(answer))
        finally:
            server.terminate()
