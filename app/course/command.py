"""`cyclescope check`, and the `--course` option of `cyclescope serve`."""

import os
from pathlib import Path

import click

from app.course.folder import Course, course_files
from app.course.library import VARIABLE, built_in
from app.labels import plural
from simcore.settings import refuse

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
def check(folder: Path) -> None:
    """Check the presets and lessons in a folder.

    Every scenario is run. Each mistake is printed as FILE:LINE: CAUSE, and the exit status is 2.
    """
    course = _checked(folder, strictly=True)
    for lesson in course.own_lessons.values():
        steps, questions = len(lesson.steps), len(lesson.questions)
        length = f"{plural(steps, 'step')}, {plural(questions, 'question')}"
        click.echo(f"{lesson.address()}: {length}, about {plural(lesson.minutes, 'minute')}")
    presets, lessons = len(course.own_presets), len(course.own_lessons)
    terms = plural(len(set(course.own_terms.values())), "term")
    click.echo(
        f"No mistakes in {plural(presets, 'preset')}, {plural(lessons, 'lesson')} and {terms}."
    )


def _checked(folder: Path, strictly: bool) -> Course:
    from app.course.checking import check_course  # here, so that the other commands start quickly

    if not (files := course_files(folder)):
        raise refuse("course", f"{folder} holds no preset (NAME.toml) and no lesson (NAME.md).")
    course = Course(files, built_in())
    findings = check_course(course)
    (findings.mistakes if strictly else findings.warnings).update(findings.misses)
    for place, cause in sorted(findings.warnings):
        click.echo(f"{place}: warning: {cause}", err=True)
    if findings.mistakes:
        for each in sorted(findings.mistakes):
            click.echo(each, err=True)
        raise refuse("course", f"{plural(len(findings.mistakes), 'mistake')} in {folder}.")
    return course


def _use_course(context: click.Context, option: click.Parameter, folder: Path | None) -> None:
    if folder:
        _checked(folder, strictly=False)
        os.environ[VARIABLE] = str(folder.resolve())


course_option = click.option(
    "--course",
    metavar="DIR",
    type=_FOLDER,
    envvar=VARIABLE,
    expose_value=False,
    callback=_use_course,
    help="Also serve the presets and lessons in this folder.",
)
