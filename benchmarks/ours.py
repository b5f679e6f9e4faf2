"""Driving OpenMobile Web as its users do."""

import time
from pathlib import Path

import httpx
from playwright.sync_api import Browser, Page

from tests.product import Product, Server

PASSWORD = "a long enough phrase"
TASK_SHOWN = """() => {
  const text = document.querySelector('#instruction');
  return text.checkVisibility() && text.textContent;
}"""
SCREENS_SHOWN = """() => {
  const images = [...document.querySelectorAll('#stage img')];
  const isShown = (image) => image.checkVisibility() && image.complete && image.naturalWidth;
  return images.length && images.every(isShown) && images[0].src;
}"""


class Project:
    def __init__(self, product: Product, server: Server, name: str) -> None:
        self.product, self.server, self.name = product, server, name
        self.account = product.json("user", "add", f"{name}-manager", "--project", name, "--role", "manager")
        self.api = server.client(self.account["token"], name)

    def finish(self, started: httpx.Response) -> dict:
        route = f"jobs/{started.raise_for_status().json()['id']}/"
        began = time.monotonic()
        while not (job := self.api.get(route).json())["finished_at"]:
            time.sleep(min(0.02 + (time.monotonic() - began) / 50, 0.25))  # asking more often would slow the job
        assert job["status"] == "done", job["error"]
        return job["result"]

    def upload(self, path: Path) -> dict:
        with path.open("rb") as file:
            return self.finish(self.api.post("imports/", files={"file": file}))

    def claim_and_submit(self) -> None:
        task = self.api.post("task-reviews/next/").json()["task"]["id"]
        scores = {"complexity": 3, "clarity": 4, "reasonableness": 5}
        self.api.post("task-reviews/", json={"task": task, **scores}).raise_for_status()

    def logged_in(self, browser: Browser) -> Page:
        page = browser.new_context(
            viewport={"width": 1440, "height": 900}, base_url=f"{self.server.url}/p/{self.name}/"
        ).new_page()
        page.goto(self.account["link"])
        page.fill("[name=new_password1]", PASSWORD)
        page.fill("[name=new_password2]", PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        return page
