import json

from flask import Blueprint, Response, render_template, url_for

from forum.web.assets import asset_url, content

pages = Blueprint("app", __name__)

PAPER = "#f8f3e8"


@pages.get("/manifest.webmanifest")
def manifest() -> Response:
    # A phone asks its owner about an icon whose address has changed, so these have no version.
    icons = [
        {
            "src": f"/assets/app/icons/{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Rollbook",
        "description": "Play by post, with dice that anyone can check.",
        "start_url": url_for("home.home"),
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return Response(json.dumps(described), mimetype="application/manifest+json")


@pages.get("/service-worker.js")
def service_worker() -> Response:
    """It changes whenever what it keeps does, and a browser then replaces it."""
    kept = [url_for("app.offline"), *map(asset_url, ("thread.css", "js/app/offline.js", "die.svg"))]
    script = f"const KEPT={json.dumps(kept)};".encode() + content("service-worker.js")
    return Response(script, mimetype="text/javascript")


@pages.get("/offline")
def offline() -> str:
    """The same for everyone."""
    return render_template("notices/app/offline.html")
