use std::any::Any;
use std::fmt;
use std::rc::Rc;

/// What went wrong in an expression or a stylesheet. It prints as `XPTY0004: the cause`.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    /// The W3C's code. There is none for what is valid, but out of scope or over a limit.
    code: Option<String>,
    cause: String,
    is_refusal: bool,
    /// The node of a stylesheet. Its type is not named, since building a tree may fail too.
    place: Option<Rc<dyn Any>>,
    /// The byte in an expression's text.
    offset: Option<usize>,
    /// What `error()` was given, for whoever catches it.
    raised: Option<Rc<dyn Any>>,
}

pub type Result<T> = std::result::Result<T, Error>;

/// Returns an error with a code and a formatted cause.
macro_rules! fail {
    ($code:expr, $($cause:tt)+) => {
        return Err($crate::xpath::Error::new($code, format_args!($($cause)+)))
    };
}
pub(crate) use fail;

impl Error {
    #[cold]
    pub fn new(code: &str, cause: impl fmt::Display) -> Self {
        let mut error = Self::plain(cause);
        error.0.code = Some(code.to_owned());
        error
    }

    #[cold]
    pub fn plain(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            code: None,
            cause: cause.to_string(),
            is_refusal: false,
            place: None,
            offset: None,
            raised: None,
        }))
    }

    /// Something that Saxon does, and gridpress does not.
    pub fn unsupported(what: impl fmt::Display) -> Self {
        Self::plain(format_args!("{what} is not supported")).into_refusal()
    }

    /// Marks it as about something that is out of scope. It keeps any code that Saxon-HE too would give.
    pub fn into_refusal(mut self) -> Self {
        self.0.is_refusal = true;
        self
    }

    pub fn is_refusal(&self) -> bool {
        self.0.is_refusal
    }

    pub(super) fn with_place(mut self, place: impl Any) -> Self {
        self.0.place.get_or_insert_with(|| Rc::new(place));
        self
    }

    pub(super) fn any_place(&self) -> Option<&dyn Any> {
        self.0.place.as_deref()
    }

    pub fn raised_with(mut self, arguments: impl Any) -> Self {
        self.0.raised = Some(Rc::new(arguments));
        self
    }

    pub fn raised<T: Any>(&self) -> Option<&T> {
        self.0.raised.as_ref()?.downcast_ref()
    }

    pub fn at_offset(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// The same failure under the code that its context gives it.
    pub fn recoded(mut self, code: &str) -> Self {
        if self.0.raised.is_some() {
            return self;
        }
        self.0.code.iter_mut().for_each(|old| code.clone_into(old));
        self
    }

    /// Says first what was being done, as in `the parameter $n: `.
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.cause = format!("{subject}: {}", self.0.cause);
        self
    }

    pub fn code(&self) -> Option<&str> {
        self.0.code.as_deref()
    }

    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code().map_or(Ok(()), |code| write!(f, "{code}: "))?;
        f.write_str(&self.0.cause)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
