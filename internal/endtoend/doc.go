// Package endtoend contains the tests that run other programs. They compare
// package percent with Node, and send its URLs to ServeMux, nginx and Tomcat.
// A test is skipped if its program is not installed, unless CI=true.
package endtoend
