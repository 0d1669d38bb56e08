//! Types, and the enums and ranges that indices and loops run over.

use super::ast::{Binder, Element, Index, Type};
use super::parser::{Parsed, Parser};

impl Parser<'_, '_> {
    pub fn ty(&mut self) -> Parsed<Type> {
        let start = self.here();
        if self.peek() != "[" {
            return Ok(Type { element: self.element()?, indices: Vec::new(), site: self.since(start) });
        }
        self.group("[", "a type", |parser| {
            let mut ty = parser.nested(Self::ty)?;
            if !parser.eat(";") {
                return parser.expected("`;` and an enum, as in `[bool; Item]`");
            }
            ty.indices.insert(0, parser.index()?);
            Ok(ty)
        })
    }

    pub fn index(&mut self) -> Parsed<Index> {
        let start = self.here();
        let values = if self.group_has(&["..", "..="]) {
            self.element()?
        } else {
            Element::Named(self.name("the name of an enum, whose variants are the indices")?)
        };
        Ok(Index { values, site: self.since(start) })
    }

    pub fn at_binder(&self) -> bool {
        self.at_word() && matches!(self.peek_past(1), ":" | "in")
    }

    pub fn binder(&mut self) -> Parsed<Binder> {
        let name = self.name("a name, as in `i: Item`")?;
        if !self.eat(":") && !self.eat("in") {
            return self.expected("`:` and an enum or a range, as in `i: Item`");
        }
        Ok(Binder { name, ty: self.ty()? })
    }

    fn element(&mut self) -> Parsed<Element> {
        const TYPE: &str = "a type: `bool`, an enum, or a range such as `0..=10`";
        if matches!(self.peek(), "" | "," | ";" | "=" | ".." | "..=") {
            return self.expected(TYPE);
        }
        if self.at_word() && self.peek_past(1) == "<" {
            return self.expected(TYPE);
        }
        let low = self.arithmetic()?;
        let inclusive = self.eat("..=");
        if inclusive || self.eat("..") {
            if matches!(self.peek(), "" | "," | ";" | "=" | ".") {
                return self.expected("the end of the range, as in `0..=10`");
            }
            let high = self.arithmetic()?;
            return Ok(Element::Range { ends: Box::new([low, high]), inclusive });
        }
        match low.word() {
            Some(name) => Ok(Element::Named(name.clone())),
            None => self.fail(low.site, format!("expected {TYPE}")),
        }
    }
}
