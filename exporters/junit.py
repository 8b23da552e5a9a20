"""Outcomes as JUnit XML, a test case for each file."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from ..core.export.outcome import Outcome

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(command: str, outcomes: Sequence[Outcome], strict: bool = False) -> bytes:
    statuses = [outcome.status(strict) for outcome in outcomes]
    counts = {"tests": len(statuses), "failures": statuses.count(1), "errors": statuses.count(2)}
    root = ElementTree.Element("testsuites")
    attributes = {"name": f"gunfeel {command}"} | {name: str(count) for name, count in counts.items()}
    suite = ElementTree.SubElement(root, "testsuite", attributes)
    for outcome, status in zip(outcomes, statuses, strict=True):
        about = {
            "classname": f"gunfeel.{command}",
            "name": str(outcome.path),
            "time": f"{outcome.seconds:.3f}",
        }
        case = ElementTree.SubElement(suite, "testcase", about)
        if status:
            detail = ElementTree.SubElement(case, "error" if status == 2 else "failure")
            detail.set("message", str(outcome.failure or outcome.summary()))
        else:
            detail = ElementTree.SubElement(case, "system-out")
        detail.text = "\n".join(outcome.lines())
    ElementTree.indent(root)
    text = _NOT_XML.sub("\ufffd", ElementTree.tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
