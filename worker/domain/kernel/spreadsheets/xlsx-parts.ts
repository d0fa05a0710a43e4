// The fixed parts of a workbook with one sheet.

const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const schemas = "http://schemas.openxmlformats.org";
const main = `${schemas}/spreadsheetml/2006/main`;
const relations = `${schemas}/officeDocument/2006/relationships`;
const partType = "application/vnd.openxmlformats-officedocument.spreadsheetml";

export const sheetPath = "xl/worksheets/sheet1.xml";

/** Indexes into `cellXfs` below. Text has the Text format, so that editing a cell does not reinterpret it. */
export const styles = { number: 0, text: 1, phone: 1, cedis: 2, time: 3, header: 4 } as const;

const format = (numberFormat: number, font = 0): string =>
  `<xf numFmtId="${numberFormat}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

export const openingParts: Record<string, string> = {
  "[Content_Types].xml": `${declaration}<Types xmlns="${schemas}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${partType}.sheet.main+xml"/>
<Override PartName="/${sheetPath}" ContentType="${partType}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${partType}.styles+xml"/>
</Types>`,
  "_rels/.rels": relationships({ officeDocument: "xl/workbook.xml" }),
  "xl/styles.xml": `${declaration}<styleSheet xmlns="${main}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="dd/mm/yyyy hh:mm"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="5">${format(0)}${format(49)}${format(4)}${format(164)}${format(49, 1)}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`,
};

/** These parts are written after the rows, so that not even a lenient reader can open a truncated file. */
export function closingParts(sheetName: string): Record<string, string> {
  return {
    "xl/_rels/workbook.xml.rels": relationships({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml" }),
    "xl/workbook.xml": `${declaration}<workbook xmlns="${main}" xmlns:r="${relations}">
<sheets><sheet name="${escapeXml(sheetName)}" sheetId="1" r:id="worksheet"/></sheets>
</workbook>`,
  };
}

/** The header row stays in view. */
export function sheetStart(widths: readonly number[]): string {
  const columns = widths.map(
    (width, place) => `<col min="${place + 1}" max="${place + 1}" width="${width}" customWidth="1"/>`,
  );
  return `${declaration}<worksheet xmlns="${main}">
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${columns.join("")}</cols><sheetData>`;
}

export const sheetEnd = "</sheetData></worksheet>";

/** Excel reads `_x0041_` as a character's code, and XML has no way to write U+FFFE or U+FFFF. */
export function escapeXml(text: string): string {
  return text
    .replace(/[\ufffe\uffff]/g, "")
    .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function relationships(targets: Record<string, string>): string {
  const list = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${relations}/${type}" Target="${target}"/>`,
  );
  return `${declaration}<Relationships xmlns="${schemas}/package/2006/relationships">${list.join("")}</Relationships>`;
}
