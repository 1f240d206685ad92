//! Parses the declarations of an asset block, such as `static TILES: Sheet = import("tiles.png").cells(8, 8);`.

use std::fmt::Display;
use std::ops::RangeInclusive;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Ident, Lit, LitStr, Result, Token, Visibility};

/// The parsed input of the macro.
pub(crate) struct AssetBlock {
    /// The path of the `oxcade` crate, which the cart may have renamed.
    pub(crate) oxcade: TokenTree,
    pub(crate) items: Vec<Declaration>,
}

/// One `const` or `static` item of a block.
pub(crate) struct Declaration {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    /// `const` or `static`.
    keyword: Ident,
    pub(crate) name: Ident,
    type_path: syn::Path,
    pub(crate) source: AssetSource,
    options: Vec<OptionCall>,
    /// The argument of `.palette(SCENE)`, which is the only one that is not a literal.
    pub(crate) palette_name: Option<Ident>,
}

/// The expression that a declaration's initializer starts with.
pub(crate) enum AssetSource {
    /// `import("file")`
    File(LitStr),
    /// `gather()`
    Gather(Span),
    /// Another declaration in the block, as in `HERO.tag("run")` or `PALETTE.scene()`.
    Declaration(Ident),
}

/// A chained option with literal arguments, such as `.cells(8, 8)`.
pub(crate) struct OptionCall {
    name: Ident,
    arguments: Vec<Lit>,
}

impl Parse for AssetBlock {
    fn parse(input: ParseStream) -> Result<Self> {
        let oxcade = input.parse()?;
        let mut items = Vec::new();
        while !input.is_empty() {
            items.push(input.parse()?);
        }
        Ok(Self { oxcade, items })
    }
}

impl Parse for Declaration {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        if !input.peek(Token![static]) && !input.peek(Token![const]) {
            return Err(input.error("expected an item such as `static SHIP: Sprite = import(\"art/ship.png\");`"));
        }
        let keyword = input.call(Ident::parse_any)?;
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        let type_path = input.call(syn::Path::parse_mod_style)?;
        input.parse::<Token![=]>()?;
        let source = input.parse()?;
        let mut options = Vec::new();
        let mut palette_name = None;
        while input.parse::<Option<Token![.]>>()?.is_some() {
            if input.cursor().ident().is_some_and(|(name, _)| name == "palette") {
                let name = input.parse()?;
                let argument: Ident = parse_parenthesized(input)?.parse()?;
                let text = LitStr::new(&argument.to_string(), argument.span());
                options.push(OptionCall { name, arguments: vec![Lit::Str(text)] });
                palette_name = Some(argument);
            } else {
                options.push(input.parse()?);
            }
        }
        input.parse::<Token![;]>()?;
        Ok(Self { attributes, visibility, keyword, name, type_path, source, options, palette_name })
    }
}

impl Parse for AssetSource {
    fn parse(input: ParseStream) -> Result<Self> {
        if input.peek2(Token![.]) {
            return Ok(Self::Declaration(input.parse()?));
        }
        let expected =
            input.error("expected `import(\"file\")`, `gather()`, `PALETTE.scene()` or `SHEET.tag(\"name\")`");
        let Ok(OptionCall { name, arguments }) = input.parse() else { return Err(expected) };
        match &arguments[..] {
            [Lit::Str(file)] if name == "import" => Ok(Self::File(file.clone())),
            [] if name == "gather" => Ok(Self::Gather(name.span())),
            _ => Err(expected),
        }
    }
}

impl Parse for OptionCall {
    fn parse(input: ParseStream) -> Result<Self> {
        let name = input.parse()?;
        let content = parse_parenthesized(input)?;
        Ok(Self { name, arguments: content.parse_terminated(Lit::parse, Token![,])?.into_iter().collect() })
    }
}

fn parse_parenthesized<'a>(input: ParseStream<'a>) -> Result<syn::parse::ParseBuffer<'a>> {
    let content;
    syn::parenthesized!(content in input);
    Ok(content)
}

impl Declaration {
    /// The last segment of the declared type's path, such as `Sprite`.
    pub(crate) fn type_name(&self) -> &Ident {
        self.type_path.segments.last().map_or(&self.name, |segment| &segment.ident)
    }

    pub(crate) fn emit_declaration(&self, value: &TokenStream) -> TokenStream {
        let Self { attributes, visibility, keyword, name, type_path, .. } = self;
        quote! { #(#attributes)* #visibility #keyword #name: #type_path = #value; }
    }

    /// Generates the parts of the declaration that determine its value.
    pub(crate) fn emit_cache_key(&self) -> TokenStream {
        let Self { keyword, name, type_path, source, options, .. } = self;
        let source = match source {
            AssetSource::File(file) => quote! { import(#file) },
            AssetSource::Gather(_) => quote! { gather() },
            AssetSource::Declaration(other) => quote! { #other },
        };
        let options = options.iter().map(|OptionCall { name, arguments }| quote! { .#name(#(#arguments),*) });
        quote! { #keyword #name: #type_path = #source #(#options)*; }
    }

    /// Returns the span of the declaration's source, such as its file name literal.
    fn get_source_span(&self) -> Span {
        match &self.source {
            AssetSource::File(file) => file.span(),
            AssetSource::Gather(span) => *span,
            AssetSource::Declaration(name) => name.span(),
        }
    }

    /// Creates an error at the declaration's source.
    pub(crate) fn create_error(&self, message: impl Display) -> Error {
        Error::new(self.get_source_span(), message)
    }

    /// Generates a statement that makes the compiler warn with `message` at the declaration's source.
    ///
    /// A stable macro cannot emit a warning, so this uses a deprecated constant.
    pub(crate) fn emit_warning(&self, message: &str) -> TokenStream {
        let note = format!("{}: {message}", self.get_file_name().unwrap_or_default());
        let name = Ident::new("IMPORT_WARNING", self.get_source_span());
        quote! {{
            #[deprecated(note = #note)]
            const IMPORT_WARNING: () = ();
            const _: () = #name;
        }}
    }

    /// Checks that anything but a palette or a layer name is a `static`.
    pub(crate) fn check_keyword(&self) -> Result<()> {
        if self.keyword == "const" && self.type_name() != "Palette" && self.type_name() != "Layer" {
            return Err(Error::new(self.keyword.span(), format!("declare a {} as a `static`", self.type_name())));
        }
        Ok(())
    }

    /// Returns the argument of `import`, or an error if the declaration has another source.
    pub(crate) fn get_file_name(&self) -> Result<String> {
        match &self.source {
            AssetSource::File(file) => Ok(file.value()),
            _ => Err(self.create_error(format!("a {} must be initialized with `import(\"file\")`", self.type_name()))),
        }
    }

    /// Checks each option's name and argument count against `allowed`, which holds signatures such as `cells(w, h)`.
    /// One that ends in `..)` takes one or more arguments.
    pub(crate) fn check_options(&self, allowed: &[&str]) -> Result<()> {
        for OptionCall { name, arguments } in &self.options {
            let Some(signature) = allowed.iter().find(|signature| signature.starts_with(&format!("{name}("))) else {
                let signatures: Vec<String> = allowed.iter().map(|signature| format!("`.{signature}`")).collect();
                let accepted = if signatures.is_empty() { "no options".into() } else { signatures.join(", ") };
                return Err(Error::new(
                    name.span(),
                    format!("`.{name}` is not an option of this {}\n  it accepts {accepted}", self.type_name()),
                ));
            };
            let expected_count = match signature {
                _ if signature.ends_with("()") => 0,
                _ if signature.ends_with("..)") => arguments.len().max(1),
                _ => signature.split(',').count(),
            };
            if arguments.len() != expected_count {
                return Err(Error::new(name.span(), format!("write it as `.{signature}`")));
            }
        }
        Ok(())
    }

    pub(crate) fn has_option(&self, option_name: &str) -> bool {
        self.options.iter().any(|option| option.name == option_name)
    }

    /// Parses the arguments of every option named `option_name` as integers within `range`.
    pub(crate) fn parse_numbers(&self, option_name: &str, range: RangeInclusive<i32>) -> Result<Vec<i32>> {
        let number = |argument: &Lit| {
            let number = if let Lit::Int(number) = argument { number.base10_parse().ok() } else { None };
            let expected = match range.end() {
                0xff_ffff => "expected a colour such as 0xff00ff".into(),
                end => format!("expected a number from {} to {end}", range.start()),
            };
            number.filter(|number| range.contains(number)).ok_or_else(|| Error::new(argument.span(), expected))
        };
        self.find_arguments(option_name).map(number).collect()
    }

    pub(crate) fn parse_last_number(&self, option_name: &str, range: RangeInclusive<i32>) -> Result<Option<i32>> {
        Ok(self.parse_numbers(option_name, range)?.pop())
    }

    pub(crate) fn parse_colors(&self, option_name: &str) -> Result<Vec<u32>> {
        Ok(self.parse_numbers(option_name, 0..=0xff_ffff)?.into_iter().map(i32::unsigned_abs).collect())
    }

    /// Parses the arguments of every option named `option_name` as string literals.
    pub(crate) fn parse_strings(&self, option_name: &str) -> Result<Vec<String>> {
        let text = |argument: &Lit| match argument {
            Lit::Str(text) => Ok(text.value()),
            other => Err(Error::new(other.span(), "expected a string literal")),
        };
        self.find_arguments(option_name).map(text).collect()
    }

    /// Parses the arguments of every `tracks` option, each of which is a number or a name.
    pub(crate) fn parse_midi_tracks(&self) -> Result<Vec<String>> {
        let text = |argument: &Lit| match argument {
            Lit::Int(number) => Ok(number.base10_digits().into()),
            Lit::Str(name) => Ok(name.value()),
            other => Err(Error::new(other.span(), "expected a track's number or name, as in `.tracks(2, \"Bass\")`")),
        };
        self.find_arguments("tracks").map(text).collect()
    }

    pub(crate) fn find_arguments(&self, option_name: &str) -> impl Iterator<Item = &Lit> {
        self.options.iter().filter(move |option| option.name == option_name).flat_map(|option| &option.arguments)
    }
}
