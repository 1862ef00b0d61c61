// Package percent implements percent-encoding as JavaScript and browsers do it.
//
// # Three rules
//
//  1. JavaScript's answer. Where ECMAScript or the WHATWG URL and Encoding
//     standards define a result, that is the result.
//  2. No silent loss. Where a browser would quietly replace something, with
//     U+FFFD or &#NNN;, the call returns the browser's result and an error.
//     A nil error means that nothing was replaced, but for the few one-way
//     mappings of legacy charsets, such as ¥ to a backslash in Shift_JIS.
//  3. Data stays data. No value given to a query or path builder can add,
//     remove or change another part of the URL. That holds where the request
//     arrives, not only in the returned string.
//
// Rule 3 has one limit. Some proxies decode the path and pass it on. Behind one, a
// value's slashes add segments, and Tomcat drops what follows its semicolon, but the
// value still cannot climb out of its prefix. Note too that Tomcat and Apache, by
// default, refuse a path that holds %2F.
//
// # Strings
//
// [EncodeURIComponent], [EncodeURI], [FormEncode] and their decoders are
// JavaScript's functions. Each is a method of an [Encoding]. There are others,
// such as [RFC3986] for signatures, and you can derive your own.
//
// # Queries
//
// [ParseQuery] reads a query or form body into [Params], which keeps order and
// repeats as URLSearchParams does. [RawQuery] reads or changes a few pairs of
// one, and leaves the rest as they are.
//
// # Links
//
// [FormatURL] builds a link from a pattern and values, in place of fmt.Sprintf.
// [JoinPath] and [JoinSubpath] extend a link's path, and [SplitPath] takes one
// apart. [AddURLParams], [SetURLParams], [DeleteURLParams] and [RewriteURLParams]
// edit its query. [RepairURI] spells a link to fetch it, [NormalizeURI] to compare
// it, [DisplayURI] to show it, and [RedactURL] to log it. [RedactError] hides the
// links in an error of http.Client, and [IsLocalURL] vets the target of a redirect.
//
// Each function that takes a link, IsLocalURL aside, reads it as a browser does: it
// trims spaces and controls from the ends, and drops tabs and newlines. A built or
// repaired link is escaped already, so pass it to url.Parse or http.NewRequest. Do not
// assign it to the Path of a url.URL, which holds decoded text and would be escaped again.
//
// # Charsets
//
// Text is UTF-8 unless it goes through a [Charset], which reads and writes
// Shift_JIS, GBK, windows-1252 and the rest as a browser does.
//
// # Terms
//
// An escape is a % and two hexadecimal digits; any other % is stray.
// Bad text is bytes that are not UTF-8, or not valid in the charset in use.
// A strict decoder refuses both. A lenient one, like a browser, leaves a
// stray % as it is and replaces bad text with U+FFFD.
// Every fault is an [*Error], which holds its offset and length.
package percent
