"""The page's style sheet."""

STYLE = """
:root { --page: #f4f5f7; --card: #fff; --ink: #1d232b; --soft: #5d6775; --line: #e3e6ea; --mark: #fff0c2; }
@media (prefers-color-scheme: dark) {
  :root { --page: #16191d; --card: #20242a; --ink: #e6e9ed; --soft: #a0a9b5; --line: #343a43;
    --mark: #4d4119; }
}
html { color-scheme: light dark; }
body { margin: 0 auto; max-width: 1280px; padding: 8px 20px 40px; background: var(--page); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 20px 0 4px; font-size: 26px; }
h2 { margin: 0 0 6px; font-size: 19px; }
section { padding-top: 28px; scroll-margin-top: 24px; }
p { margin: 0 0 10px; color: var(--soft); }
nav { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: 2px 18px; padding: 8px 0;
  background: var(--page); border-bottom: 1px solid var(--line); }
nav a { color: var(--soft); text-decoration: none; }
nav a:hover { color: var(--ink); }
.cards { display: grid; gap: 12px; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); }
@media (max-width: 760px) { .cards { grid-template-columns: minmax(0, 1fr); } }
figure, details, table { background: var(--card); border-radius: 8px; }
figure { margin: 0; padding: 12px; border: 1px solid var(--line); break-inside: avoid; }
figcaption { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 12px; margin-bottom: 4px;
  font-weight: 600; }
figcaption span { color: var(--soft); font-weight: 400; }
svg { display: block; font-size: 11px; }
svg path { fill: none; stroke-linecap: round; stroke-linejoin: round; }
svg text { fill: var(--soft); }
svg .ink { fill: var(--ink); font-size: 12px; }
svg .on-bar { fill: #10151b; }
.grid { stroke: var(--line); }
.zero { stroke: var(--soft); stroke-width: .8; }
.band { fill: var(--soft); opacity: .1; }
.box { fill: var(--page); stroke: var(--soft); }
.legend { display: flex; flex-wrap: wrap; gap: 0 12px; margin: 4px 0 6px; color: var(--soft);
  font-size: 12px; }
.legend i { display: inline-block; width: 9px; height: 9px; margin-right: 4px; border-radius: 2px; }
.remark { margin: 0 0 6px; color: var(--ink); font-size: 13px; }
code { display: inline-block; margin: 2px 4px 0 0; padding: 1px 5px; border-radius: 4px;
  background: var(--page); color: var(--soft); font-size: 11px; }
code b { color: var(--ink); }
.differs { background: var(--mark); }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; min-width: 50%; overflow-wrap: break-word; }
td, th { padding: 5px 14px; text-align: left; vertical-align: top; }
td { border-top: 1px solid var(--line); }
details { margin-bottom: 4px; padding: 7px 12px; }
summary { cursor: pointer; }
"""
