"""Read a frame of the tile as text."""

from bs4 import BeautifulSoup


def frames(client, **settings):
    answer = client.get("/frames/ipu", params=settings).raise_for_status()
    return BeautifulSoup(answer.text, "html.parser")


def words(element):
    return " ".join(element.text.split())


def texts(page, selector):
    return [words(each) for each in page.select(selector)]


def summaries(client, **settings):
    return client.get("/api/ipu/summary", params=settings).raise_for_status().json()["lanes"]


def typed(*lines, workers=1):
    return {"program": "\n".join([*lines, "exitz $mzero"]), "workers": workers}
