<resources>
  <string name="name">Shop</string>
  <string name="pay">Pay now</string>
  <string name="odd">"  It's <b>50%</b> &amp; \"more\"\n@once"</string>
  <string name="sure">Empty the cart?</string>
  <string-array name="sizes">
    <item>Small</item>
    <item>@string/name</item>
  </string-array>
  <plurals name="items">
    <item quantity="one">%d item</item>
    <item quantity="other">%d items</item>
  </plurals>
  <item name="snackbar_text" type="id" />
  <attr name="destination" format="reference" />
  <attr name="startDestination" format="reference" />
</resources>
