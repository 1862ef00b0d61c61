module github.com/percent/percent/bench

go 1.26.0

require (
	github.com/percent/percent v0.0.0
	github.com/valyala/fasthttp v1.80.0
	golang.org/x/text v0.44.0
)

require (
	github.com/klauspost/compress v1.20.4 // indirect
	github.com/molecule-man/go-brrr v1.3.1 // indirect
	github.com/valyala/bytebufferpool v1.0.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/percent/percent => ../
