"""Run by LibreOffice's Python: refreshes a workbook's pivot, then again after a change to its source."""

import json
import subprocess
import sys
import time
import uuid
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

workbook = Path(sys.argv[1])
pipe = f"pipe,name=thetamart{uuid.uuid4().hex};urp;"
profile = (workbook.parent / "libreoffice").as_uri()
command = ["soffice", "--headless", "--norestore", f"--accept={pipe}", f"-env:UserInstallation={profile}"]
office = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
for _ in range(600):
    try:
        context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
        break
    except NoConnectException:
        time.sleep(0.1)
desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
try:
    document = desktop.loadComponentFromURL(workbook.as_uri(), "_blank", 0, (PropertyValue(Name="Hidden", Value=True),))
    sheet, source = document.Sheets
    (pivot,) = sheet.DataPilotTables

    def refreshed():
        pivot.refresh()
        area = pivot.OutputRange
        return sheet.getCellRangeByPosition(area.StartColumn, area.StartRow, area.EndColumn, area.EndRow).DataArray

    before = refreshed()
    source.getCellRangeByName("E2").Value = 99
    print(json.dumps([before, refreshed()]))
    document.close(True)
finally:
    desktop.terminate()
    office.wait(60)
