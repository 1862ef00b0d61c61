module github.com/percent/percent

go 1.24.0

require (
	github.com/google/go-cmp v0.7.0
	golang.org/x/sys v0.35.0
	golang.org/x/text v0.28.0
)
