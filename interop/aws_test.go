package interop

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/smithy-go/encoding/httpbinding"
	"github.com/aws/smithy-go/logging"
	"github.com/percent/percent"
)

// signedBySDK returns the path and query of the canonical request that the SDK signs for URL.
func signedBySDK(t *testing.T, service, rawURL string) (path, query string) {
	var logged string
	signer := v4.NewSigner(func(o *v4.SignerOptions) {
		o.DisableURIPathEscaping = service == "s3" // as the SDK's S3 client sets it
		o.LogSigning = true
		o.Logger = logging.LoggerFunc(func(_ logging.Classification, format string, args ...any) { logged = fmt.Sprintf(format, args...) })
	})
	request := must(http.NewRequest("GET", rawURL, nil))
	credentials := aws.Credentials{AccessKeyID: "id", SecretAccessKey: "key"}
	if err := signer.SignHTTP(t.Context(), credentials, request, "UNSIGNED-PAYLOAD", service, "eu-west-1", time.Unix(0, 0)); err != nil {
		t.Fatal(err)
	}
	_, canonical, _ := strings.Cut(logged, "\nGET\n")
	lines := strings.Split(canonical, "\n")
	return lines[0], lines[1]
}

func TestSigV4(t *testing.T) {
	for texts := range slices.Chunk(awkwardTexts(900), 3) {
		key := "/k" + texts[0]
		p := percent.NewParams(texts[1], texts[2], "acl", "", texts[0], "1", "m", texts[0], "m", texts[1])
		rawURL := must(percent.FormatURL("https://h.example/{key...}?{p...}", strings.Split(key[1:], "/"), p))

		once := percent.Path.Encode(key)
		if want := httpbinding.EscapePath(key, false); once != want {
			t.Fatalf("Path writes %q as %s, and the SDK as %s", key, once, want)
		}
		for service, wantPath := range map[string]string{"s3": once, "execute-api": percent.Path.Encode(must(url.Parse(rawURL)).EscapedPath())} {
			if path, query := signedBySDK(t, service, rawURL); path != wantPath || query != p.Canonical() {
				t.Fatalf("for %s and %s, the SDK signs\n%s %s, and percent gives\n%s %s", service, rawURL, path, query, wantPath, p.Canonical())
			}
		}
	}
}

// Outside S3, the path is signed as it is sent, and then escaped once more.
func TestSigV4WithReservedCharacters(t *testing.T) {
	const arn = "arn:aws:lambda:eu-west-1:1:function:f"
	for _, rawURL := range []string{
		must(percent.FormatURL("https://h.example/functions/{arn}/invocations", arn)),
		"https://h.example/functions/" + arn + "/invocations",
		must(percent.FormatURL("https://h.example/prod/@connections/{id}", "aB1=")),
		must(percent.FormatURL("https://h.example/jobs/{id}:cancel", "a/b")),
	} {
		path, _ := signedBySDK(t, "execute-api", rawURL)
		if got := percent.Path.Encode(must(url.Parse(rawURL)).EscapedPath()); got != path {
			t.Errorf("for %s the SDK signs %s, and the recipe gives %s", rawURL, path, got)
		}
	}
}
