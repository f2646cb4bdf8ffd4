#!/bin/sh
jars=/usr/share/java
for jar in "$jars"/junit-jupiter-*.jar "$jars"/junit-platform-*.jar "$jars"/opentest4j*.jar \
	"$jars"/picocli.jar "$jars"/apiguardian-api.jar "$jars"/univocity-parsers.jar; do
	path=${path:+$path:}$jar
done
javac -cp "$path" -d classes src/test/java/app/GreetTest.java &&
	java -cp "$path:classes" org.junit.platform.console.ConsoleLauncher --scan-classpath classes --reports-dir out &&
	cp out/TEST-junit-jupiter.xml report.xml
