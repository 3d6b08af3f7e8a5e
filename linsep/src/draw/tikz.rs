//! A scene as a LaTeX document.

use itertools::Itertools;

use super::scene::{MARK_COLOR, MARK_TINT, Point, Scene, Shape};
use crate::{Error, Result};

/// Points for each unit of the scene, which brings its text to TeX's 10 pt.
const SCALE: f64 = 0.7;
/// TeX's largest length is 16,384 pt.
const MOST_POINTS: f64 = 16_000.0;

/// pdfTeX stops at a character that it has not been taught, so this prints its number instead.
const UNICODE_MACRO: &str = r"\def\unichar#1#2{\ifdefined\Umathcode#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else{\tiny U+#2}\fi\fi}";

const GREEK: [(char, &str); 24] = [
    ('α', "alpha"),
    ('β', "beta"),
    ('γ', "gamma"),
    ('δ', "delta"),
    ('ε', "varepsilon"),
    ('ζ', "zeta"),
    ('η', "eta"),
    ('θ', "theta"),
    ('ι', "iota"),
    ('κ', "kappa"),
    ('λ', "lambda"),
    ('μ', "mu"),
    ('ν', "nu"),
    ('ξ', "xi"),
    ('π', "pi"),
    ('ρ', "rho"),
    ('σ', "sigma"),
    ('τ', "tau"),
    ('υ', "upsilon"),
    ('φ', "varphi"),
    ('χ', "chi"),
    ('ψ', "psi"),
    ('ω', "omega"),
    ('Σ', "Sigma"),
];

pub fn render(scene: &Scene, description: &str) -> Result<String> {
    let (corner, size) = scene.frame();
    if size.x.max(size.y) * SCALE > MOST_POINTS {
        let error = Error::new("the picture would be over 5 m across, which TeX cannot hold");
        return Err(error.with_help("draw it as SVG"));
    }
    let at = |place: &Point| {
        format!(
            "({:.1},{:.1})",
            (place.x - corner.x) * SCALE,
            (corner.y - place.y) * SCALE
        )
    };
    let command = |(shape, is_marked): &(Shape, bool)| {
        let style = |plain: &'static str, marked| if *is_marked { marked } else { plain };
        match shape {
            Shape::Circle(centre, radius) => {
                format!(
                    r"\draw{} {} circle[radius={:.1}];",
                    style("", "[witness, fill=witnesstint]"),
                    at(centre),
                    radius * SCALE
                )
            }
            Shape::Curve(points) => {
                let piece = |piece: &[Point]| {
                    format!(
                        " .. controls {} and {} .. {}",
                        at(&piece[0]),
                        at(&piece[1]),
                        at(&piece[2])
                    )
                };
                format!(
                    r"\draw{} {}{};",
                    style("", "[witness, very thick]"),
                    at(&points[0]),
                    points[1..].chunks(3).map(piece).join("\n   ")
                )
            }
            Shape::Triangle(points) => format!(
                r"\fill{} {} -- cycle;",
                style("", "[witness]"),
                points.iter().map(at).join(" -- ")
            ),
            Shape::Text(centre, text) => format!(
                r"\node{} at {} {{\strut {}}};",
                style("", "[witness]"),
                at(centre),
                escaped(text)
            ),
            Shape::StateName(centre, state) => {
                format!(r"\node at {} {{$q_{{{state}}}$}};", at(centre))
            }
        }
    };
    let body = scene.shapes.iter().map(command).join("\n  ");
    let unicode = if body.contains(r"\unichar") {
        format!("  {UNICODE_MACRO}\n")
    } else {
        String::new()
    };
    let (far, width, height) = (
        at(&(corner + size)),
        size.x * SCALE + 1.0,
        size.y * SCALE + 1.0,
    );
    let [color, tint] = [MARK_COLOR, MARK_TINT].map(|color| &color[1..]);
    Ok(format!(
        r"% {description}
% Run pdflatex on this file, or \input it in a document that loads tikz and T1 fontenc.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\linsepend{{}}\else
  \documentclass{{article}}
  \usepackage[paperwidth={width:.0}pt, paperheight={height:.0}pt, margin=0pt]{{geometry}}
  \ifdefined\Umathcode\else\usepackage[T1]{{fontenc}}\fi
  \usepackage{{tikz}}
  \pagestyle{{empty}}\def\linsepend{{\end{{document}}}}
  \begin{{document}}\centering
\fi
\begin{{tikzpicture}}[x=1pt, y=1pt, inner sep=0pt, line width=0.55pt]
  \definecolor{{witness}}{{HTML}}{{{color}}}
  \definecolor{{witnesstint}}{{HTML}}{{{tint}}}
  \useasboundingbox (0,0) rectangle {far};
{unicode}  {body}
\end{{tikzpicture}}\linsepend
"
    ))
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        // By number, since these are special or form ligatures.
        '\\' | '^' | '~' | '"' | '<' | '>' | '-' | '`' | '\'' | '|' => {
            format!(r"\symbol{{{}}}{{}}", u32::from(c))
        }
        '∅' => r"$\emptyset$".into(),
        '−' => "$-$".into(),
        ' '..='~' => c.into(),
        _ if c.is_control() => format!(r"{{\tiny U+{:04X}}}", u32::from(c)),
        _ => match GREEK.iter().find(|(letter, _)| *letter == c) {
            Some((_, name)) => format!(r"$\{name}$"),
            None => format!(r"\unichar{{{c}}}{{{:04X}}}", u32::from(c)),
        },
    };
    text.chars().map(escape).collect()
}
