"""Read the server's answers as text."""

from bs4 import BeautifulSoup


def soup(answer):
    return BeautifulSoup(answer.text, "html.parser")


def page_of(client, address, status=200, **options):
    answer = client.get(address, **options)
    assert answer.status_code == status, answer.text
    return soup(answer)


def words(element):
    return " ".join(element.text.split())


def texts(page, selector):
    return [words(each) for each in page.select(selector)]
