module github.com/pjrtgo/pjrtgo

go 1.26
