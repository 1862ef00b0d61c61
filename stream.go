package percent

import (
	"io"

	"github.com/percent/percent/internal/codec"
)

// streamChunk is the most input that a stream buffers at a time.
const streamChunk = 32 << 10

// NewEncoder returns a writer that encodes its input with e, and writes the
// result to w. It does not buffer, so there is nothing to flush or close.
//
// If w returns an error, every later Write returns that error, because w may
// have received only part of an escape.
func NewEncoder(e *Encoding, w io.Writer) io.Writer {
	return &streamEncoder{encoder: e.encoder, w: w}
}

type streamEncoder struct {
	encoder *codec.Encoder
	w       io.Writer
	buf     []byte
	err     error
}

func (s *streamEncoder) Write(p []byte) (n int, err error) {
	for n < len(p) && s.err == nil {
		chunk := codec.UnsafeString(p[n:min(n+streamChunk, len(p))])
		s.buf = s.encoder.Append(s.buf[:0], chunk)
		var written int
		written, s.err = s.w.Write(s.buf)
		if written == len(s.buf) {
			n += len(chunk)
			continue
		}
		if s.err == nil {
			s.err = io.ErrShortWrite
		}
		// Count the input bytes whose whole encoding was written.
		for i := range len(chunk) {
			written -= s.encoder.Len(chunk[i : i+1])
			if written < 0 {
				break
			}
			n++
		}
	}
	return n, s.err
}

// NewDecoder returns a reader that decodes the data from r with e. It uses a
// constant amount of memory, and reports the same errors as [Encoding.Decode].
//
// If e is strict, the reader returns the data before the invalid input, and then
// the error. If e is lenient, the reader returns all the data, and then the
// first error in place of [io.EOF].
//
// An error from r is passed on, and the next Read tries r again.
func NewDecoder(e *Encoding, r io.Reader) io.Reader {
	return &streamDecoder{e: e, r: r, end: io.EOF}
}

type streamDecoder struct {
	e      *Encoding
	r      io.Reader
	in     []byte // read, but not decoded: it may end inside an escape or a character
	offset int64  // of in[0] in the whole input
	buf    []byte // the memory of out
	out    []byte // decoded, but not delivered
	err    error  // from r, to be returned once out is delivered
	end    error  // io.EOF, or the first decoding error
	done   bool   // no more will be decoded, so end is returned once out is delivered
}

func (s *streamDecoder) Read(p []byte) (int, error) {
	for len(s.out) == 0 && len(p) > 0 {
		if s.done {
			return 0, s.end
		}
		if err := s.err; err != nil {
			s.err = nil
			return 0, err
		}
		if !s.fill() {
			return 0, nil // leave a reader that makes no progress to the caller
		}
	}
	n := copy(p, s.out)
	s.out = s.out[n:]
	return n, nil
}

// fill reads from r once, and decodes the bytes whose meaning cannot depend on later input.
// It reports whether r returned any data or error.
func (s *streamDecoder) fill() bool {
	if s.in == nil {
		s.in = make([]byte, 0, 512)
	}
	n, err := s.r.Read(s.in[len(s.in):cap(s.in)])
	s.in = s.in[:len(s.in)+n]
	settled := codec.UnsafeString(s.in)
	s.done = err == io.EOF
	if !s.done {
		s.err = err
		settled = settled[:s.e.decoder.Settled(settled)]
	}

	var invalid codec.Invalid
	s.buf, invalid = s.e.decoder.Append(s.buf[:0], settled)
	s.out = s.buf
	if invalid.Found() && s.end == io.EOF {
		s.end = inputError(settled, invalid, s.offset, utf8Name)
		s.done = s.done || s.e.strict
	}
	s.offset += int64(len(settled))

	next := s.in[:0]
	if len(s.in) == cap(s.in) && cap(s.in) < streamChunk {
		next = make([]byte, 0, 8*cap(s.in)) // only a long stream pays for a large buffer
	}
	s.in = append(next, s.in[len(settled):]...)
	return n > 0 || err != nil
}
