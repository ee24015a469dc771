"""The manual's recipes for a site on a server, against a server of our own."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def host(tmp_path):
    """Serves the example site, with a sitemap that has its orphan."""
    site = shutil.copytree(ROOT / "examples/site", tmp_path / "served")
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        host = f"localhost:{server.server_port}"
        sitemap = f"<urlset><url><loc>http://{host}/press.html</loc></url></urlset>"
        (site / "sitemap.xml").write_text(sitemap)
        threading.Thread(target=server.serve_forever).start()
        yield host
        server.shutdown()


def follow(word, host, folder):
    """The answer at the end of the recipe that has this word."""
    if not shutil.which("wget"):
        pytest.skip("wget is not installed")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/reach.md").read_text(), re.DOTALL)
    [recipe] = [block for block in blocks if word in block]
    recipe = re.sub("pip install .*", "", recipe).replace("['example.org']", "['localhost']")
    recipe = recipe.replace("https://", "http://").replace("example.org", host)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-c", recipe.rstrip() + " --format json"],
        cwd=folder,
        env=os.environ | {"PATH": path, "no_proxy": "localhost"},
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(done.stdout)


def test_a_mirror_has_the_deep_pages_and_the_broken_link(host, tmp_path):
    answer = follow("-mkE", host, tmp_path)
    assert answer["plan"] == ["guide/plugins.html", "blog/autumn.html"]
    assert answer["broken"] == [{"source": "blog/summer.html", "target": "blog/party.html"}]


def test_a_crawl_with_its_sitemap_has_the_orphan_too(host, tmp_path):
    pytest.importorskip("advertools")
    answer = follow("advertools", host, tmp_path)
    pages = ["guide/plugins.html", "blog/autumn.html", "press.html"]
    assert answer["plan"] == [f"http://{host}/{page}" for page in pages]
    assert [link["target"] for link in answer["broken"]] == [f"http://{host}/blog/party.html"]
