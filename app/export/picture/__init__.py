"""Draw a page as one plain SVG, with no browser.

A picture comes from the stage's own templates and stylesheets, so no machine is drawn twice. This
package knows the part of CSS that stages use, and a browser test holds it to Chromium.

    markup → styled nodes → boxes → SVG
"""
