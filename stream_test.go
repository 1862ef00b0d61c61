package percent_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/percent/percent"
	. "github.com/percent/percent/internal/testkit"
)

// A cutReader delivers s in random pieces of at most limit bytes, empty ones too.
type cutReader struct {
	s     string
	limit int
	r     Random
}

func (c *cutReader) Read(p []byte) (int, error) {
	n := copy(p, c.s[:min(len(c.s), c.r.IntN(c.limit+1))])
	c.s = c.s[n:]
	if c.s == "" && c.r.IntN(2) == 0 {
		return n, io.EOF
	}
	return n, nil
}

func checkStreams(t testing.TB, s Subject, in string, seed uint64) {
	t.Helper()
	r := NewRand(seed)
	limit := []int{1, 3, 10, 100, 100000}[r.IntN(5)]

	var encoded strings.Builder
	n, err := io.Copy(percent.NewEncoder(s.Encoding, &encoded), &cutReader{in, limit, r})
	if want := s.Model.Encode(in); encoded.String() != want || n != int64(len(in)) || err != nil {
		t.Fatalf("%s: encoder took %d of %q and gave %q, %v, want %q", s.Name, n, in, &encoded, err, want)
	}

	decoder := percent.NewDecoder(s.Encoding, &cutReader{in, limit, r})
	if r.IntN(2) == 0 {
		decoder = iotest.OneByteReader(decoder)
	}
	got, err := io.ReadAll(decoder)
	want, wantFailure := s.Model.Decode(in)
	if string(got) != want || FailureOf(t, err) != wantFailure {
		t.Fatalf("%s: decoder on %q gave %q, %v, want %q, %v", s.Name, in, got, err, want, wantFailure)
	}
	if _, stringErr := s.Decode(in); fmt.Sprint(err) != fmt.Sprint(stringErr) {
		t.Fatalf("%s: on %q the decoder gives %v, Decode %v", s.Name, in, err, stringErr)
	}
}

func TestStreams(t *testing.T) {
	for seed := range Trials(4000) {
		r := NewRand(seed)
		n := r.Size()
		if seed%200 == 0 {
			n = 40000
		}
		checkStreams(t, Derive(seed%64), r.Escaped(n, true), seed)
	}
}

func TestDecoderIsAReader(t *testing.T) {
	if err := iotest.TestReader(percent.NewDecoder(percent.Form, strings.NewReader("a+%E2%82%AC")), []byte("a €")); err != nil {
		t.Error(err)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestDecoderReadsInLargePieces(t *testing.T) {
	reads, r := 0, strings.NewReader(strings.Repeat("a", 1<<20))
	Must(io.ReadAll(percent.NewDecoder(percent.Form, readerFunc(func(p []byte) (int, error) { reads++; return r.Read(p) }))))
	if reads > 64 {
		t.Errorf("%d reads for 1 MB", reads)
	}
}

func TestDecoderDoesNotWait(t *testing.T) {
	stuck := readerFunc(func([]byte) (int, error) { return 0, nil })
	d := percent.NewDecoder(percent.Component, io.MultiReader(strings.NewReader("%C3%A9"), stuck))
	buf := make([]byte, 8)
	for _, want := range []string{"é", ""} {
		if n, err := d.Read(buf); string(buf[:n]) != want || err != nil {
			t.Errorf("read %q, %v, want %q", buf[:n], err, want)
		}
	}
	d = percent.NewDecoder(percent.Component.Binary(), io.MultiReader(strings.NewReader("%C3"), stuck))
	if n, _ := d.Read(buf); string(buf[:n]) != "\xc3" {
		t.Errorf("a binary decoder read %q, want the byte C3", buf[:n])
	}
}

func TestDecoderResumesAfterReadError(t *testing.T) {
	r := iotest.TimeoutReader(io.MultiReader(strings.NewReader("a%C3%A"), strings.NewReader("9b")))
	d := percent.NewDecoder(percent.Component, r)
	if got, err := io.ReadAll(d); string(got) != "a" || err != iotest.ErrTimeout {
		t.Errorf("before the timeout: %q, %v", got, err)
	}
	if got, err := io.ReadAll(d); string(got) != "éb" || err != nil {
		t.Errorf("after the timeout: %q, %v", got, err)
	}
}

// A fullWriter takes room bytes, and then returns err.
type fullWriter struct {
	room int
	err  error
}

func (w *fullWriter) Write(p []byte) (int, error) {
	n := min(len(p), w.room)
	w.room -= n
	if n < len(p) {
		return n, w.err
	}
	return n, nil
}

func TestEncoderWriteError(t *testing.T) {
	full := errors.New("full")
	for room, want := range []int{0, 1, 1, 1, 2} { // of a%2Fb
		for _, errs := range [][2]error{{full, full}, {nil, io.ErrShortWrite}} {
			w := &fullWriter{room, errs[0]}
			e := percent.NewEncoder(percent.Component, w)
			if n, err := io.WriteString(e, "a/b"); n != want || err != errs[1] {
				t.Errorf("with room for %d: wrote %d, %v, want %d, %v", room, n, err, want, errs[1])
			}
			w.room = 10
			if n, err := io.WriteString(e, "c"); n != 0 || err != errs[1] {
				t.Errorf("after an error: wrote %d, %v", n, err)
			}
		}
	}
}

func TestStreamsUseConstantMemory(t *testing.T) {
	in := []byte(strings.Repeat("%E2%82%AC+a%", 1<<18))
	if n := allocated(func() {
		Must(percent.NewEncoder(percent.Form, io.Discard).Write(in))
		Must(io.Copy(io.Discard, percent.NewDecoder(percent.Form, iotest.HalfReader(bytes.NewReader(in)))))
	}); n > 512<<10 {
		t.Errorf("streaming %d bytes allocated %d", len(in), n)
	}
}
