package main

import (
	"bufio"
	"io"
	"strings"
)

// eachLine calls f with each line of in, which LF, CRLF or a lone CR ends. It keeps
// only the first limit bytes of a line, and never waits for input that it does not need.
func eachLine(in io.Reader, limit int, f func(line string)) error {
	var line []byte
	afterCR := false
	buf := make([]byte, 64<<10)
	for {
		n, err := in.Read(buf)
		// Most lines are parts of this one string, and need no allocation of their own.
		for data := string(buf[:n]); len(data) > 0; {
			if afterCR && data[0] == '\n' {
				data = data[1:] // the line already ended at its CR
			}
			end := lineEnd(data)
			text := data[:min(end, limit-len(line))]
			afterCR = end < len(data) && data[end] == '\r'
			if end == len(data) {
				line = append(line, text...)
				break
			}
			f(string(line) + text)
			line, data = line[:0], data[end+1:]
		}
		if err == io.EOF && len(line) > 0 {
			f(string(line))
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// lineEnd returns the index of the first CR or LF, or len(data).
func lineEnd(data string) int {
	// Search a little at a time, or else a file with only one of the two
	// would be searched to its end for the other, at every line.
	const step = 256
	for start := 0; start < len(data); start += step {
		window := data[start:min(start+step, len(data))]
		end := strings.IndexByte(window, '\n')
		if end >= 0 {
			window = window[:end]
		}
		if cr := strings.IndexByte(window, '\r'); cr >= 0 {
			return start + cr
		} else if end >= 0 {
			return start + end
		}
	}
	return len(data)
}

// A flushingReader sends the answers so far before it waits for more input,
// and stops the input once they cannot be written.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushingReader) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}
