package unfixed

import (
	"fmt"
	"io"
	"log"
	"net/url"
	"os"
	"sync"
)

func Appended(name string, v url.Values) error {
	u := "u/" + name + "?" + v.Encode() // want `no fix: more is added to the URL`
	u += "&tab=" + name                 // want `no fix: it is added with \+=`
	return send(u)
}

func Order(name string, ok bool) error {
	if ok && send("u/"+name) != nil { // want `no fix: moving it`
		return nil
	} else if send("u/"+name) != nil { // want `no fix: moving it`
		return nil
	}
	for send("u/"+name) != nil { // want `no fix: moving it`
	}
	fmt.Println(send("u/first"), send("u/"+name)) // want `no fix: moving it`
	return nil
}

func AlsoAKey(name string) error {
	path := "u/" + name // want `no fix: path is also used for something else`
	_ = map[string]int{path: 1}
	return send(path)
}

func Jumps(name string, ok bool) error {
	if ok {
		goto end
	}
	return send("u/" + name) // want `no fix: a goto`
end:
	return nil
}

func Shadows(name string) (url.URL, error) {
	url := len(name)
	_ = url
	return parse("u/" + name) // want `no fix: the name url means something else here`
}

func load(path string) error {
	os.Stat(path)
	return send(path)
}

func AlsoAFile(name string) error {
	return load("cache/" + name) // want `no fix: it is also used as a file name`
}

func Locked(mu *sync.Mutex, id string) error {
	mu.Lock()
	u := "u/" + id // want `no fix: a new return might skip something`
	mu.Unlock()
	return send(u)
}

func UnlockedInTheGuard(mu *sync.Mutex, id string) error {
	if err := send("u/" + id); err != nil { // want `no fix: a new return`
		mu.Unlock()
		return err
	}
	return nil
}

func Continues(ids []string) error {
	for _, id := range ids {
		if err := send("u/" + id); err != nil { // want `no fix: a new return`
			continue
		}
	}
	return nil
}

func Sends(out chan error, id string) error {
	out <- send("u/" + id) // want `no fix: a new return`
	close(out)
	return nil
}

func Replaced(org string, ok bool) error {
	u := "orgs/" + org + "/repos" // want `no fix: a new return`
	if ok {
		u = "user/repos"
	}
	return send(u)
}

func Closes(c io.Closer, id string) error {
	u := "u/" + id // want `no fix: a new return`
	if err := c.Close(); err != nil {
		return err
	}
	return send(u)
}

func SucceedsEarly(id string, ok bool) error {
	u := "u/" + id // want `no fix: a new return`
	if ok {
		return nil
	}
	return send(u)
}

func Counts(n *struct{ calls int }, id string) error {
	u := "u/" + id // want `no fix: a new return`
	n.calls++
	return send(u)
}

func DeferSeesTheError(id string) error {
	var err error
	defer func() { log.Print(err) }()
	err = send("u/" + id) // want `no fix: a new return`
	return err
}

func ReturnsAnotherValue(id string) (int, error) {
	if err := send("u/" + id); err != nil { // want `no fix: it is not certain what to return`
		return os.Getpid(), err
	}
	return 0, nil
}

func parse(rawURL string) (url.URL, error) { return url.URL{}, send(rawURL) }

func unlockOnError(mu *sync.Mutex, err error) error { mu.Unlock(); return err }

func UnlockedByAHelper(mu *sync.Mutex, id string) error {
	if err := send("u/" + id); err != nil { // want `no fix: a new return`
		return unlockOnError(mu, err)
	}
	return nil
}

func sendAndUnlock(mu *sync.Mutex, rawURL string) error { defer mu.Unlock(); return send(rawURL) }

func UnlockedByTheCall(mu *sync.Mutex, id string) error {
	mu.Lock()
	return sendAndUnlock(mu, "u/"+id) // want `no fix: a new return`
}

func sendf(format string, args ...any) error {
	format = fmt.Sprintf(format, args...)
	return send("https://h" + format)
}

func BecomesAFormat(id string) error {
	return sendf("/u/" + id + "/x") // want `no fix: it is also used as a file name or a format`
}
