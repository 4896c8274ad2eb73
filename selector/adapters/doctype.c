/* HTML, 'The "initial" insertion mode'. */
#include "selector/adapters/adapter.h"

static const char quirky_prefixes[] =
    "+//Silmaril//dtd html Pro v0r11 19970101//\0"
    "-//AS//DTD HTML 3.0 asWedit + extensions//\0"
    "-//AdvaSoft Ltd//DTD HTML 3.0 asWedit + extensions//\0"
    "-//IETF//DTD HTML 2.0 Level 1//\0"
    "-//IETF//DTD HTML 2.0 Level 2//\0"
    "-//IETF//DTD HTML 2.0 Strict Level 1//\0"
    "-//IETF//DTD HTML 2.0 Strict Level 2//\0"
    "-//IETF//DTD HTML 2.0 Strict//\0"
    "-//IETF//DTD HTML 2.0//\0"
    "-//IETF//DTD HTML 2.1E//\0"
    "-//IETF//DTD HTML 3.0//\0"
    "-//IETF//DTD HTML 3.2 Final//\0"
    "-//IETF//DTD HTML 3.2//\0"
    "-//IETF//DTD HTML 3//\0"
    "-//IETF//DTD HTML Level 0//\0"
    "-//IETF//DTD HTML Level 1//\0"
    "-//IETF//DTD HTML Level 2//\0"
    "-//IETF//DTD HTML Level 3//\0"
    "-//IETF//DTD HTML Strict Level 0//\0"
    "-//IETF//DTD HTML Strict Level 1//\0"
    "-//IETF//DTD HTML Strict Level 2//\0"
    "-//IETF//DTD HTML Strict Level 3//\0"
    "-//IETF//DTD HTML Strict//\0"
    "-//IETF//DTD HTML//\0"
    "-//Metrius//DTD Metrius Presentational//\0"
    "-//Microsoft//DTD Internet Explorer 2.0 HTML Strict//\0"
    "-//Microsoft//DTD Internet Explorer 2.0 HTML//\0"
    "-//Microsoft//DTD Internet Explorer 2.0 Tables//\0"
    "-//Microsoft//DTD Internet Explorer 3.0 HTML Strict//\0"
    "-//Microsoft//DTD Internet Explorer 3.0 HTML//\0"
    "-//Microsoft//DTD Internet Explorer 3.0 Tables//\0"
    "-//Netscape Comm. Corp.//DTD HTML//\0"
    "-//Netscape Comm. Corp.//DTD Strict HTML//\0"
    "-//O'Reilly and Associates//DTD HTML 2.0//\0"
    "-//O'Reilly and Associates//DTD HTML Extended 1.0//\0"
    "-//O'Reilly and Associates//DTD HTML Extended Relaxed 1.0//\0"
    "-//SQ//DTD HTML 2.0 HoTMetaL + extensions//\0"
    "-//SoftQuad Software//DTD HoTMetaL PRO 6.0::19990601::extensions to HTML 4.0//\0"
    "-//SoftQuad//DTD HoTMetaL PRO 4.0::19971010::extensions to HTML 4.0//\0"
    "-//Spyglass//DTD HTML 2.0 Extended//\0"
    "-//Sun Microsystems Corp.//DTD HotJava HTML//\0"
    "-//Sun Microsystems Corp.//DTD HotJava Strict HTML//\0"
    "-//W3C//DTD HTML 3 1995-03-24//\0"
    "-//W3C//DTD HTML 3.2 Draft//\0"
    "-//W3C//DTD HTML 3.2 Final//\0"
    "-//W3C//DTD HTML 3.2//\0"
    "-//W3C//DTD HTML 3.2S Draft//\0"
    "-//W3C//DTD HTML 4.0 Frameset//\0"
    "-//W3C//DTD HTML 4.0 Transitional//\0"
    "-//W3C//DTD HTML Experimental 19960712//\0"
    "-//W3C//DTD HTML Experimental 970421//\0"
    "-//W3C//DTD W3 HTML//\0"
    "-//W3O//DTD W3 HTML 3.0//\0"
    "-//WebTechs//DTD Mozilla HTML 2.0//\0"
    "-//WebTechs//DTD Mozilla HTML//\0";

static const char quirky_without_system_id[] = "-//W3C//DTD HTML 4.01 Frameset//\0"
                                               "-//W3C//DTD HTML 4.01 Transitional//\0";

static bool is(const char *text, const char *other)
{
    return text && ew_str_is(ew_str_of(text), other);
}

/* Each of the `prefixes` ends in NUL. */
static bool starts_with_any(const char *text, const char *prefixes)
{
    const ew_str whole = ew_str_of(text ? text : "");
    for (; *prefixes; prefixes += strlen(prefixes) + 1)
        if (ew_str_starts_with(whole, ew_str_of(prefixes), true))
            return true;
    return false;
}

ew_tree_mode ew_doctype_mode(const char *name, const char *public_id, const char *system_id)
{
    const bool is_quirky =
        !is(name, "html") || is(public_id, "HTML") ||
        is(public_id, "-//W3O//DTD W3 HTML Strict 3.0//EN//") ||
        is(public_id, "-/W3C/DTD HTML 4.0 Transitional/EN") ||
        is(system_id, "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd") ||
        starts_with_any(public_id, quirky_prefixes) ||
        (!(system_id && *system_id) && starts_with_any(public_id, quirky_without_system_id));
    return is_quirky ? EW_TREE_QUIRKS : EW_TREE_HTML;
}
