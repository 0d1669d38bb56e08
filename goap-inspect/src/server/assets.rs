//! The page's files, compiled in.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "agents.js",
    "api.js",
    "census.js",
    "detail.js",
    "dom.js",
    "experiment.js",
    "export.js",
    "facts.js",
    "focus.js",
    "graph-finder.js",
    "graph-shapes.js",
    "graph.css",
    "graph.js",
    "header.js",
    "icon.svg",
    "index.html",
    "lanes.js",
    "layout.css",
    "load.css",
    "load.js",
    "main.js",
    "map-painter.js",
    "map.css",
    "map.js",
    "number-field.js",
    "panels.css",
    "place.js",
    "replay.js",
    "state.js",
    "tabs.js",
    "timeline.css",
    "timeline.js",
    "tuning.css",
    "tuning.js",
    "viewport.js",
    "what-if-answer.js",
    "what-if.css",
    "what-if.js"
];

/// The media type and the text of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
