#include "record/recipes.h"
#include <stddef.h>

/* The pools are small on purpose: with three words, what one call adds another soon removes.
 * They hold no null and no empty buffer, with which a call succeeds but shows nothing. */

#define COPY_OF(type) type "#new(java.util.Collection) java.util.Arrays#asList(java.lang.Object[]) "
#define FROM_TEXT(type) type "#new(java.lang.String) "
#define UTF_8 "java.nio.charset.StandardCharsets#UTF_8"
#define BYTES_OF "java.lang.String#getBytes() "
#define DECODED                                                                                    \
    "java.util.Base64$Decoder#decode(java.lang.String) java.util.Base64#getUrlDecoder() \""
#define PATH "java.nio.file.Path#of(java.lang.String,java.lang.String[]) "
#define NO_STRINGS " [java.lang.String 0"
#define EC_PAIR                                                                                    \
    "!java.security.KeyPairGenerator#generateKeyPair();"                                           \
    "java.security.KeyPairGenerator#getInstance(java.lang.String);\"EC"
/* A toy of 512 bits, since a key of real size takes long to make and to use. */
#define NUMBER(digits) "java.math.BigInteger#new(java.lang.String,int) \"" digits " =I36"
#define MODULUS                                                                                    \
    NUMBER("ujgc0n1f46yv168lovmq9uxrdzlwbtvhkje7yi7r8vtwsi66ya"                                    \
           "94t809qoibdp731h0xkornks7xco5z1nif0pcpquwpxalos95")
#define PRIVATE_EXPONENT                                                                           \
    NUMBER("jbjwk826r09xp6lenxbdf44q5asksn01vdd1v1w4yzevzkcql9"                                    \
           "5lmjaa14k53boinzs3m208nx4m9ircujlfttn6zt57v2d4hoh")
#define RSA_KEY(kind, exponent)                                                                    \
    "java.security.KeyFactory#generate" kind "(java.security.spec.KeySpec) "                       \
    "java.security.KeyFactory#getInstance(java.lang.String) \"RSA java.security.spec.RSA" kind     \
    "KeySpec#new(java.math.BigInteger,java.math.BigInteger) " MODULUS " " exponent
#define SECRET(bytes, algorithm)                                                                   \
    "javax.crypto.spec.SecretKeySpec#new(byte[],java.lang.String) " BYTES_OF bytes " \"" algorithm

/* "a b" deflated and gzipped, a zip file of two entries, two serialised strings, and the DER form
 * of two integers, as in a signature. */
#define ENCODED_DATA                                                                               \
    DECODED "eJxLVEgCAAHIAOQ|" DECODED "H4sIAAAAAAACA0tUSAIA01xsgAMAAAA|" DECODED                  \
            "UEsDBBQAAAAAAAAAIQDXGYoHAgAAAAIAAAABAAAAYWFhUEsDBBQAAAAAAAAAIQCuG661AgAAAAIAAAABAAAA" \
            "YmJiUEsB"                                                                             \
            "AhQDFAAAAAAAAAAhANcZigcCAAAAAgAAAAEAAAAAAAAAAAAAAIABAAAAAGFQSwECFAMUAAAAAAAAACEArhuu" \
            "tQIAAAAC"                                                                             \
            "AAAAAQAAAAAAAAAAAAAAgAEhAAAAYlBLBQYAAAAAAgACAF4AAABCAAAAAAA|" DECODED                 \
            "rO0ABXQAAWF0AAFi|" DECODED "MAYCAQECAQE"

/* clang-format off */
const SmRecipe sm_recipes[] = {
    {"boolean java.lang.Boolean", "=Ztrue|=Zfalse", NULL},
    {"int java.lang.Integer java.lang.Number", "=I0|=I1|=I1|=I2|=I3", "=I-1|=I8|=I16|=I100|=I1024"},
    {"LENGTH", "=I1|=I1|=I2", "=I32|=I64"},
    {"long java.lang.Long", "=J0|=J1|=J1|=J2|=J3", "=J-1|=J8"},
    {"short java.lang.Short", "=S0|=S1|=S2", NULL},
    {"byte java.lang.Byte", "=B1|=B2|=B97", NULL},
    {"char java.lang.Character", "=C97|=C98|=C32|=C44", "=C49|=C10"},
    {"float java.lang.Float", "=F0.5|=F1|=F2", "=F0|=F-1"},
    {"double java.lang.Double", "=D0.5|=D1|=D2", "=D0|=D-1"},

    {"WORD java.lang.Object java.lang.Comparable java.io.Serializable", "\"a|\"b|\"c", NULL},
    {"PHRASE", "\"a+b|\"a+b+c|\"1+2+3|\"a%0Ab%0A|\"a,b+1%0Atrue+2.5", "\"1|\"+|\"a%3Db"},
    {"NAME", "\"SHA-256|\"MD5|\"SHA256withRSA|\"HmacSHA256|\"AES|\"EC|\"PKCS12|\"SHA1PRNG|\"UTF-8|"
             "\"r|\"rw", NULL},
    {"DOCUMENT", "\"%5B1,%22a%22,%5Btrue,null%5D%5D|\"%7B%22a%22:1,%22b%22:%7B%7D%7D|"
                 "\"%3Ca+b%3D%221%22%3Ec%3Cb/%3E%3C/a%3E", NULL},
    {"java.lang.String java.lang.CharSequence", "{WORD}|{WORD}|{WORD}|{PHRASE}", "{NAME}|{PHRASE}"},
    {"byte[]", BYTES_OF "{java.lang.String}",
     BYTES_OF "\"0123456789abcdef|java.util.Arrays#copyOf(byte[],int) {ENCODED} =I64|{ENCODED}"},
    {"char[]", "java.lang.String#toCharArray() {java.lang.String}", NULL},
    /* What an object is made from may be empty. */
    {"TEXT", "\"|{WORD}|{PHRASE}|{PHRASE}", "{NAME}|{NAME}|{DOCUMENT}"},
    {"DATA", BYTES_OF "{CONTENT}", "{ENCODED}"},
    {"CONTENT", "\"|{WORD}|{PHRASE}|{PHRASE}", "{DOCUMENT}"},
    {"ENCODED", ENCODED_DATA, NULL},
    {"java.lang.StringBuilder java.lang.Appendable",
     FROM_TEXT("java.lang.StringBuilder") "{WORD}", NULL},
    {"java.lang.StringBuffer", FROM_TEXT("java.lang.StringBuffer") "{WORD}", NULL},
    {"java.util.regex.Pattern", "java.util.regex.Pattern#compile(java.lang.String) {REGEX}", NULL},
    {"REGEX", "\"a|\"%5Cw|\"%5Cd%2B|\"(%5Cw).*", NULL},
    {"java.nio.charset.Charset", UTF_8, NULL},
    {"java.nio.charset.CharsetDecoder", "java.nio.charset.Charset#newDecoder() " UTF_8, NULL},
    {"java.nio.charset.CharsetEncoder", "java.nio.charset.Charset#newEncoder() " UTF_8, NULL},
    {"java.util.Locale", "java.util.Locale#ROOT", NULL},
    {"java.lang.Class", "java.lang.Object#getClass() {WORD}", NULL},
    {"java.lang.ClassLoader", "java.lang.ClassLoader#getSystemClassLoader()", NULL},
    {"java.lang.Throwable java.lang.Exception java.lang.RuntimeException",
     "java.lang.RuntimeException#new()", NULL},
    {"java.util.Random", "java.util.Random#new(long) {long}", NULL},
    {"java.util.Date", "java.util.Date#new()", NULL},

    {"ELEMENTS", "[java.lang.Object 0|[java.lang.Object 1 {WORD}|[java.lang.Object 2 {WORD} {WORD}|"
                 "[java.lang.Object 3 \"a \"b \"c",
     "[java.lang.Object 6 \"a \"b \"c \"d \"e \"f"},
    {"java.util.Collection java.util.List java.lang.Iterable java.util.ArrayList",
     COPY_OF("java.util.ArrayList") "{ELEMENTS}", NULL},
    {"java.util.Set java.util.SortedSet java.util.NavigableSet",
     COPY_OF("java.util.TreeSet") "{ELEMENTS}", NULL},
    {"java.util.Queue java.util.Deque", COPY_OF("java.util.ArrayDeque") "{ELEMENTS}", NULL},
    {"java.util.concurrent.BlockingQueue",
     COPY_OF("java.util.concurrent.LinkedBlockingQueue") "{ELEMENTS}", NULL},
    {"java.util.Map java.util.SortedMap java.util.NavigableMap",
     "java.util.TreeMap#new(java.util.Map) {ENTRIES}", NULL},
    {"ENTRIES", "java.util.Map#of()|java.util.Map#of(java.lang.Object,java.lang.Object) {WORD} {WORD}|"
                "java.util.Map#of(java.lang.Object,java.lang.Object,java.lang.Object,"
                "java.lang.Object) \"a {WORD} \"b {WORD}", NULL},
    {"java.util.Iterator", "java.util.List#iterator() {java.util.List}", NULL},
    {"java.util.ListIterator", "java.util.List#listIterator() {java.util.List}", NULL},
    {"java.util.Spliterator", "java.util.List#spliterator() {java.util.List}", NULL},
    {"java.util.stream.Stream", "java.util.List#stream() {java.util.List}", NULL},
    {"java.util.Enumeration",
     "java.util.Collections#enumeration(java.util.Collection) {java.util.List}", NULL},
    {"java.util.Comparator", "java.util.Comparator#naturalOrder()", NULL},

    {"java.io.InputStream", "java.io.ByteArrayInputStream#new(byte[]) {DATA}", NULL},
    {"java.io.OutputStream", "java.io.ByteArrayOutputStream#new()", NULL},
    {"java.io.Reader java.lang.Readable", FROM_TEXT("java.io.StringReader") "{CONTENT}", NULL},
    {"java.io.Writer", "java.io.StringWriter#new()", NULL},
    {"java.io.PrintStream", "java.io.PrintStream#new(java.io.OutputStream) {java.io.OutputStream}",
     NULL},
    {"java.io.PrintWriter", "java.io.PrintWriter#new(java.io.Writer) {java.io.Writer}", NULL},
    {"java.io.FileDescriptor", "java.io.FileDescriptor#new()", NULL},
    {"java.nio.ByteBuffer", "java.nio.ByteBuffer#wrap(byte[]) {byte[]}", NULL},
    {"java.nio.CharBuffer", "java.nio.CharBuffer#wrap(char[]) {char[]}", NULL},
    {"java.nio.channels.ReadableByteChannel",
     "java.nio.channels.Channels#newChannel(java.io.InputStream) {java.io.InputStream}", NULL},
    {"java.nio.channels.WritableByteChannel",
     "java.nio.channels.Channels#newChannel(java.io.OutputStream) {java.io.OutputStream}", NULL},
    {"java.nio.file.Path", "java.nio.file.Files#write(java.nio.file.Path,byte[],"
                           "java.nio.file.OpenOption[]) " PATH "{WORD}" NO_STRINGS " {DATA} "
                           "[java.nio.file.OpenOption 0", PATH "\"." NO_STRINGS},
    {"java.nio.file.OpenOption", "java.nio.file.StandardOpenOption#READ|"
                                 "java.nio.file.StandardOpenOption#WRITE", NULL},
    {"java.io.File", "java.nio.file.Path#toFile() {java.nio.file.Path}", NULL},
    {"java.net.URI", "java.nio.file.Path#toUri() {java.nio.file.Path}", NULL},
    {"java.net.URL", "java.net.URI#toURL() {java.net.URI}", NULL},
    {"java.net.InetAddress", "java.net.InetAddress#getLoopbackAddress()", NULL},
    {"java.net.SocketAddress java.net.InetSocketAddress",
     "java.net.InetSocketAddress#new(java.net.InetAddress,int) {java.net.InetAddress} =I0", NULL},
    {"java.util.zip.ZipEntry", FROM_TEXT("java.util.zip.ZipEntry") "{WORD}|"
     FROM_TEXT("java.util.zip.ZipEntry") "java.lang.String#concat(java.lang.String) {WORD} "
     "java.lang.String#concat(java.lang.String) {WORD} {WORD}", NULL},

    /* A wait with a time limit is to end at once. */
    {"java.util.concurrent.TimeUnit", "java.util.concurrent.TimeUnit#NANOSECONDS", NULL},
    {"java.time.Duration", "java.time.Duration#ofNanos(long) {long}", NULL},
    {"java.util.concurrent.ThreadFactory", "java.util.concurrent.Executors#defaultThreadFactory()",
     NULL},
    {"java.lang.Thread", "java.lang.Thread#currentThread()", NULL},

    {"java.security.PrivateKey", RSA_KEY("Private", PRIVATE_EXPONENT),
     "java.security.KeyPair#getPrivate() " EC_PAIR},
    {"java.security.PublicKey", RSA_KEY("Public", NUMBER("1ekh")),
     "java.security.KeyPair#getPublic() " EC_PAIR},
    {"java.security.Key javax.crypto.SecretKey", SECRET("\"0123456789abcdef", "AES"),
     "{java.security.PublicKey}|{java.security.PrivateKey}"},
    {"java.security.MessageDigest", "java.security.MessageDigest#getInstance(java.lang.String) \"MD5",
     NULL},

    /* What a stub of any other interface answers. */
    {"ANSWER", "{WORD}|{boolean}|{int}", NULL},
    {"java.util.function.Function", "java.util.function.Function#identity()", NULL},
    {"java.util.function.UnaryOperator", "java.util.function.UnaryOperator#identity()", NULL},
    {"java.util.function.IntFunction", "~java.util.function.IntFunction [java.lang.Object 0", NULL},
    {"java.util.function.Predicate", "~java.util.function.Predicate {boolean}", NULL},
    {NULL, NULL, NULL},
};
/* clang-format on */
