package main

import (
	"strings"

	"github.com/percent/percent/internal/workload"
)

// x/text has no Bengali prose, so these are sentences of our own.
const bengali = `সকালে আমরা বাড়ি থেকে বের হয়ে নদীর ধার দিয়ে পুরনো সেতুর দিকে হাঁটলাম। বাজারে তখন রুটি, আপেল, তাজা মাছ আর গরম চা
বিক্রি হচ্ছিল। আপনার অর্ডার গ্রহণ করা হয়েছে এবং বৃহস্পতিবার বিকেলে পৌঁছে দেওয়া হবে। অনুগ্রহ করে হিসাব নম্বর, প্রাপকের নাম ও টাকার
পরিমাণ যাচাই করুন। শীতকালে এখানে তাড়াতাড়ি অন্ধকার নামে। মেরামতের জন্য পাঠাগার মাসের শেষ পর্যন্ত বন্ধ থাকবে।`

// phraseSuite times decoding where its lead is thinnest: on text that is nearly all escapes.
func phraseSuite() {
	t := newTable("workload", "DecodeURIComponent : QueryUnescape")
	t.row("10-50 B Latin", decodeString(workload.Make(func(s workload.Source) string { return s.Accented(s.Between(10, 50)) })))
	t.mean("Latin")
	names, texts := strings.Fields("Russian Japanese Chinese Bengali"), []string{shuffled(russian), workload.Japanese(), workload.SimplifiedChinese(), shuffled(bengali)}
	for _, size := range []struct {
		name   string
		lo, hi int
	}{{"15-70 B", 15, 70}, {"64 KB", 64 << 10, 64 << 10}} {
		for i, text := range texts {
			t.row(size.name+" "+names[i], decodeString(workload.Make(func(s workload.Source) string { return s.Excerpt(text, s.Between(size.lo, size.hi)) })))
		}
		t.mean(size.name)
	}
}
