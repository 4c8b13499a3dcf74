<resources>
  <string name="pay">Jetzt überweisen</string>
</resources>
