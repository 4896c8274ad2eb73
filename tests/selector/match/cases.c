/* What each kind of selector matches. The expected ids are model-labelled, from
 * the specifications. */
#include "document.h"
#include "reference.h"

/* `rows` is pairs of a selector and the ids of its matches, and ends with NULL. */
static void check(parser kind, const char *markup, const char *const *rows)
{
    document d = open_document(kind, markup);
    flat_tree flat;
    assert_true(flatten(&flat, d.tree, d.root));
    ew_matcher *const matcher = new_matcher(&d, false);
    for (unsigned i = 0; rows[i]; i += 2) {
        ew_selector *const selector = parse(rows[i]);
        ew_buf found = {0};
        assert_int_equal(put_ids(&d, matcher, selector, NULL, &found), EW_OK);
        int count;
        const char *const fault = find_disagreement(&flat, selector, i, &count);
        if (fault || strcmp(found.data, rows[i + 1]) != 0)
            fail_msg("%s: \"%s\", not \"%s\"", rows[i], fault ? fault : found.data, rows[i + 1]);
        ew_buf_free(&found);
        ew_selector_free(selector);
    }
    ew_matcher_free(matcher);
    close_document(&d);
}

#define CHECK(kind, markup, ...) check(kind, markup, (const char *const[]){__VA_ARGS__, NULL})
#define STANDARD "<!DOCTYPE html>"

/* clang-format off */
TEST(letter_case_in_html)
{
    CHECK(GUMBO, STANDARD "<P id=a CLASS=Big TYPE=Aab title=Aab></p><My-Tag id=b></My-Tag>"
          "<svg id=c viewbox=1 type=A><FOREIGNOBJECT id=d /><CLIPPATH id=e /><USE id=f /></svg>",
          "P", "a",                 "my-TAG", "b",            ".big, #A", "",
          "[TITLE]", "a",           "[type=aAB]", "a",        "[type=aab s]", "",
          "[title=aab]", "",        "[title*=AB i]", "a",     "[type*=AB]", "a",
          "[type=a]", "",           "[type*=A]", "a c",       "[viewBox]", "c",
          "[viewbox]", "",          "foreignObject", "d",     "foreignobject, SVG", "",
          "clipPath, use", "e f");
}

TEST(letter_case_in_xml)
{
    CHECK(LIBXML2_XML, "<r" XHTML "><P id='a' type='A'/><p id='b' class='Big' TYPE='a'/></r>",
          "P", "a",  "p", "b",  "[type=a]", "",  "[type=a i]", "a",  "[TYPE]", "b",  ".big", "");
}

TEST(quirks_mode)
{
#define BODY "<p id=Top class='Big  big'>"
#define OLD(rest) "<!DOCTYPE html PUBLIC " rest ">" BODY
    static const char *const quirky[] = {
        BODY, "<!DOCTYPE other>" BODY, OLD("'html'"), OLD("'-//IETF//DTD HTML 2.0//EN'"),
        OLD("'-//W3C//DTD HTML 4.01 Transitional//EN'"), OLD("'-/W3C/DTD HTML 4.0 Transitional/EN'"),
        OLD("'-//W3O//DTD W3 HTML Strict 3.0//EN//'"),
        OLD("'x' 'http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd'")};
    static const char *const standard[] = {
        STANDARD BODY, OLD("'-//W3C//DTD HTML 4.01 Transitional//EN' 'loose.dtd'"),
        OLD("'-//W3C//DTD XHTML 1.0 Transitional//EN' 'x.dtd'")};
    for (parser kind = GUMBO; kind <= LIBXML2_HTML; kind++) {
        for (size_t i = 0; i < EW_COUNT(quirky); i++)
            CHECK(kind, quirky[i], "#tOP.BIG", "Top", "[id=top]", "");
        for (size_t i = 0; i < EW_COUNT(standard); i++)
            CHECK(kind, standard[i], "#top, .BIG", "", "#Top.big", "Top");
    }
}

TEST(attributes)
{
    CHECK(GUMBO, STANDARD "<p id=a t='aaab\tc-d' class='x y'><p id=b t=''><p id=c t=-x class=xy>",
          "[t*=aab]", "a",  "[t*=aaba]", "",  "[t~='c-d']", "a",  "[t~='aaab\\9 c-d'], [t~=aaa]", "",
          "[t|='']", "b c", "[t='']", "b",    "[t^=''], [t$=''], [t*=''], [t~='']", "",
          "[t$=d]", "a",    "[t|=aaab]", "",  ".x\\ y", "",       ".\\78", "a");
}

TEST(namespaces)
{
    CHECK(LIBXML2_XML, "<r id='r' xmlns:s='http://www.w3.org/2000/svg' "
          "xmlns:x='http://www.w3.org/1999/xlink'><a id='a' href='1'/><a id='b'" XHTML "/>"
          "<s:a id='c' x:href='2' href='3' x:class='k'/></r>",
          "a", "a b c",  "|a", "a",  "h|a", "b",  "svg|*", "c",  "*|a", "a b c",  ".k", "",
          "[href='2']", "",  "[xlink|id]", "",  "[xlink|href]", "c",  "[*|href='3']", "c",  "[|href]", "a c",
          "a:only-of-type", "a b c",  ":link", "c");
    CHECK(GUMBO, STANDARD "<a id=a></a><svg id=s xmlns=u xml:lang=fr><a id=b xlink:href=1 /><a id=c />"
          "</svg><math id=m lang=de></math>",
          "[*|lang=FR]", "",  "h|a", "a",  "svg|a", "b c",  "[xlink|href]", "b",  "[*|xmlns]", "s",  ":any-link", "b",
          ":lang(fr)", "s b c",  ":not(h|*, svg|*)", "m",  ":lang(de)", "");
}

TEST(text)
{
    CHECK(GUMBO, STANDARD "<div id=a>on<b id=b>e t</b>w<!--x-->o<i id=c><!--x--></i></div><p id=d> </p>"
          "<template id=e><p id=f>one</p></template><svg><g id=g><![CDATA[z]]></g></svg>",
          "[id]:contains('one two')", "a",  "[id]:contains('e t')", "a b",  "[id]:contains(x)", "",
          "[id]:contains(One)", "",  "p:contains('')", "d",  "[id]:empty", "c e",  "#f", "",
          "g:contains(z)", "g",  "b:contains(e), :contains(wo) > i", "b c",
          "html:contains(q) b, body:contains(one) b", "b",  ":contains(z) b", "b");
    CHECK(LIBXML2_XML, "<!DOCTYPE r [<!ENTITY e 'mid'><!ENTITY f '&e;dle'><!ENTITY g '<i>in</i>'>]>"
          "<r><p id='a' t='a &f; z'>the &f;<?pi x?><![CDATA[ part]]></p><p id='b'>&g;</p>"
          "<p id='c'><![CDATA[]]></p></r>",
          "[t='a middle z']", "a",  "p:contains('the middle part')", "a",  "p:contains(in)", "b",
          ":empty", "c");
}

TEST(trees_that_gumbo_leaves_untidy)
{
    CHECK(GUMBO, "<b></b></body><!--c--><frameset id=f></frameset><noframes id=n></noframes>",
          "head + *", "f",  "frameset + *", "n");
    CHECK(GUMBO, "<html><div></div></body></html></><X-\xFF id=a>", "x-\\FFFD", "a");
}

TEST(things_that_match_nothing)
{
    CHECK(GUMBO, "<p id=a>", "p::before, ::part(x):invalid, p::-moz-x", "",  ":is(), :is(!)", "",
          ":host, :host-context(p), :has-slotted", "",  ":hover, :target, :state(x), :current", "",
          "p:not(:focus):is(!, p)", "a",  ":dir(up)", "",  "p:nth-child(-2147483648n+1)", "a",
          "[id~=''], [class~='']", "",  "p + p, #a, html, body", "? ? a");
}

TEST(languages)
{
    CHECK(GUMBO, STANDARD "<p id=a lang=de-Latn-DE><b id=b></b><b id=c lang=''></b>"
          "<p id=d lang=de-x-DE><p id=e lang=DE><p id=f lang=den><p id=g>",
          ":lang(de)", "a b d e",  ":lang(de-DE)", "a b",  ":lang('*-de')", "a b",
          ":lang('de-*-DE')", "a b",  ":lang(fr, den)", "f",  "[id]:lang('')", "c g",
          ":lang('*')", "a b d e f");
    CHECK(GUMBO, "<meta http-equiv=Content-Language content=' fr '><meta name=x content=de>"
          "<meta http-equiv=content-language content='de,it'><meta http-equiv=content-language>"
          "<p id=a><p id=b lang=en><p id=c>", "p:lang(fr)", "a c");
}

TEST(directions)
{
    CHECK(GUMBO, STANDARD "<div id=a dir=RTL><b id=b dir=x></b><b id=c dir=ltr></b>"
          "<input id=d type=tel><bdi id=e>1</bdi><svg id=f dir=ltr></svg></div>"
          "<p id=g dir=auto>1 <b dir=ltr>a</b><bdi>a</bdi><script>a</script><i><i>.</i></i>\u05D0 a"
          "<p id=h dir=auto><i>a</i>\u05D0<p><input id=i dir=auto value='\u0627'>"
          "<input id=j dir=auto type=date value='\u0627'><textarea id=k dir=auto>\u0627</textarea>",
          "[id]:dir(rtl)", "a b f g i k",  "[id]:dir(LTR)", "c d e h j");
}

TEST(links_headings_and_media)
{
    CHECK(GUMBO, STANDARD "<link id=l href=x><a id=a href></a><a id=b></a><area id=c href=x>"
          "<details id=d open></details><details id=e></details><div id=f open></div>"
          "<video id=v muted></video><audio id=w></audio><x-y id=x></x-y><p id=y is=x-p></p>"
          "<font-face id=z></font-face><svg><x-y id=s /></svg>",
          ":link", "a c",  ":visited", "",  ":open", "d",  ":paused", "v w",  ":muted", "v",
          ":not(:defined)", "x y");
    CHECK(LIBXML2_XML, "<r" XHTML "><x-Y id='a'/><_-y id='b'/><h1 id='c' xmlns=''/></r>",
          ":not(:defined), :heading", "");
    CHECK(LIBXML2_XML, "<r headingoffset='2' contenteditable=''><h1 id='a'" XHTML "/>"
          "<input id='b' type='checkbox' checked=''/><h2 id='c' headingoffset='-0'" XHTML "/></r>",
          ":heading(1)", "a",  ":heading(2)", "c",  ":checked, h|*:read-write", "");
    CHECK(GUMBO, "<h1 id=a></h1><h6 id=b></h6><h7></h7><hr><div headingoffset=' +2x'><h1 id=c></h1>"
          "<h1 id=d headingreset></h1><div headingoffset=99><h2 id=e></h2></div>"
          "<h2 id=f headingoffset=-1></h2></div>",
          ":heading", "a b c d e f",  ":heading(1, 6)", "a b d",  ":heading(3)", "c",
          ":heading(9)", "e",  ":heading(4)", "f",  ":heading(0, 10)", "");
}

TEST(disabled_controls)
{
    CHECK(GUMBO, STANDARD "<fieldset id=a disabled><hr><legend><input id=b></legend><legend><input id=c>"
          "</legend><select id=d><option id=e></select></fieldset><select id=f><optgroup id=g disabled>"
          "<option id=h></optgroup><optgroup id=i><option id=j disabled><option id=k></select>"
          "<p id=l disabled><button id=m disabled></button><option id=n>",
          ":disabled", "a c d e g h j m",  ":enabled", "b f i k n");
}

TEST(checked_and_default)
{
    CHECK(GUMBO, STANDARD "<select><option id=a disabled><option id=b><option id=c></select>"
          "<select><option id=d selected><optgroup><option id=e selected></select>"
          "<select multiple><option id=f selected><option id=g selected><option></select>"
          "<select size=2><option></select><datalist><option id=h selected><option></datalist>",
          ":checked", "b e f g h",  ":default", "d e f g h");
    CHECK(GUMBO, STANDARD "<input id=a type=radio name=r checked form=f><input id=b type=radio name=r>"
          "<form id=f><input id=c type=RADIO name=r checked><input id=d type=radio name=R>"
          "<input id=e type=checkbox checked><input type=checkbox><input checked></form><p id=f>"
          "<input id=g type=radio checked><input id=h type=radio><progress id=i></progress>"
          "<progress value=1></progress><input id=j type=radio name=r form=g>",
          ":checked", "c e g",  ":indeterminate", "b d h i j",  ":default", "a c e g");
    CHECK(GUMBO, STANDARD "<button></button><form><button type=reset></button><button type=button></button>"
          "<button command=x></button><button commandfor=x></button><button form=none></button>"
          "<button id=a type=x></button><input type=submit></form>"
          "<input id=b type=image form=f><form id=f><button type=submit></button></form>",
          ":default", "a b");
}

TEST(required_and_writable)
{
    CHECK(GUMBO, STANDARD "<input id=a required><input id=b type=range required><input id=c type=file>"
          "<select id=d required></select><textarea id=e></textarea><input id=f readonly>"
          "<input id=g disabled><div id=h contenteditable><b id=i contenteditable=x></b>"
          "<b id=j contenteditable=FALSE><i id=k contenteditable=plaintext-only></i></b>"
          "<svg id=l contenteditable=false></svg></div><p id=m contenteditable=true>",
          ":required", "a d",  ":optional", "c e f g",  ":read-write", "a e h i k m",
          "[id]:read-only", "b c d f g j");
}

TEST(placeholders)
{
#define NUMBER(id, value) "<input id=" id " placeholder=p type=number value='" value "'>"
    CHECK(GUMBO, STANDARD "<input id=a placeholder=p><input id=b placeholder=p value=' '>"
          "<input id=c placeholder=p value='&#13;\n'><input id=d placeholder=p type=url value=' '>"
          "<input id=e placeholder=p type=date><input id=f><textarea id=g placeholder=p></textarea>"
          "<textarea id=h placeholder=p>t</textarea><textarea></textarea>"
          NUMBER("i", "-1.5e+3") NUMBER("j", "1.") NUMBER("k", ".5E-1") NUMBER("l", "1e")
          NUMBER("m", "1x"),
          ":placeholder-shown", "a c d g j l m");
}

TEST(columns)
{
    CHECK(GUMBO, STANDARD "<table><colgroup id=g><col id=p span=2><col id=q class=k></colgroup>"
          "<colgroup id=r span=2></colgroup><caption></caption>"
          "<tr><td id=a rowspan=2><th id=b colspan=2><td id=c rowspan=0>"
          "<tr><td id=d colspan=0><td id=e rowspan=9><td id=f><script></script>"
          "<tbody><script></script><tr><td id=h><td id=i><b id=j></b></table>",
          ".k || td, .k || th", "b e",  "#p || *", "a b d h i",  "#r || *", "c f",
          "#g || :last-child", "i",  "table > * > #p || td > b", "j",  "#q || td b", "",
          ":has(|| #e)", "g q",  "col:has(|| td b)", "p",  ":is(#r || *) ~ *", "",
          ":nth-col(3)", "b e",  ":nth-last-col(1)", "f",  ":nth-col(even)", "b c d i",
          "td || col, b || *", "");
    CHECK(LIBXML2_XML, "<r" XHTML "><td/><table><colgroup id='g'><x/></colgroup><tr><x/><td id='a' rowspan='2'/></tr>"
          "<tr><td id='b'/></tr><colgroup id='late'/><td/></table><table/></r>",
          "#g || td", "a",  "#late || td", "",  ":nth-col(2)", "b");
}
/* clang-format on */
